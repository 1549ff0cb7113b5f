"""What a rule file means, apart from how it is written: rules, their identity and their ranking."""
