"""Rules in other libraries' terms: `frames` for pandas, Polars and Dask, and `sklearn` for scikit-learn."""
