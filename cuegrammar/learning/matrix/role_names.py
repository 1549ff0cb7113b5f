"""Tells the name of a role, which a rule file may hold, from the name of a person, which it may not."""

import re

_ROLE_WORDS = """
    teacher student pupil tutor tutee learner instructor lecturer professor mentor mentee coach class
    agent customer caller callee client operator advisor adviser representative rep support staff clerk dispatcher
    receptionist buyer seller user system assistant bot chatbot human ai model wizard usr sys
    doctor patient nurse physician clinician therapist counsellor counselor caregiver helper seeker supporter
    interviewer interviewee respondent candidate examiner participant moderator facilitator chair host guest
    giver follower guide tourist director matcher leader manager expert novice listener researcher
    pilot controller tower ground crew driver navigator commander builder architect player opponent persuader persuadee
    apprentice trainer trainee employee employer owner tenant visitor member author reviewer sender recipient asker
    parent mother father child children adult judge lawyer witness officer investigator chi mot fat inv par
    lehrer lehrerin lehrkraft schüler schülerin kunde kundin berater arzt professeur enseignant élève conseiller
    profesor profesora docente alumno estudiante agente cliente usuario médico paciente
    учитель ученик оператор клиент врач пациент
    先生 生徒 客 店員 オペレータ オペレーター カスタマー 老师 学生 客服 客户 用户
"""
_ROLE = rf"(?:the )?(?:(?:{'|'.join(_ROLE_WORDS.split())})s?[ _-]?){{1,2}}"
_NUMBERED = rf"(?:{_ROLE}|(?:speaker|spk|person)[ _-]?)(?:(?<=[ _-])[a-z]|\d*)"  # "Student 2", "Speaker B"
_CODE = r"[a-z]{1,2}|\d{1,2}|[a-z][ _-]?\d{1,2}"  # A, PM, S1


def is_role_word(name: str) -> bool:
    """Whether a folded name is a usual word for a role, such as "teacher" or "support agent"."""
    return bool(re.fullmatch(_ROLE, name))


def names_nobody(written: str, folded: str) -> bool:
    """Whether a speaker's name is surely not a person's. Any other is taken for one."""
    is_code = re.fullmatch(_CODE, folded) and not (len(written) == 2 and written.isalpha() and written.istitle())
    return bool(re.fullmatch(_NUMBERED, folded) or is_code)
