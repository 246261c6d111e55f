"""Rate limits by key and model, refused in Gemini's words."""

from collections import defaultdict
from datetime import datetime, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from tests.standin.asked import Refused

PACIFIC = ZoneInfo("America/Los_Angeles")


class Quota:
    def __init__(self, rpm, rpd, tpm):
        self.rpm, self.rpd, self.tpm = rpm, rpd, tpm
        self.served = defaultdict(list)

    def admit(self, asked):
        rpm, rpd, tpm = (
            limit.get(asked.model) if isinstance(limit, dict) else limit for limit in (self.rpm, self.rpd, self.tpm)
        )
        dawn = datetime.fromtimestamp(asked.at, PACIFIC).replace(hour=0, minute=0, second=0, microsecond=0)
        served = self.served[asked.key, asked.model]
        if rpd is not None and sum(1 for each in served[-rpd:] if each.at >= dawn.timestamp()) >= rpd:
            wait = ceil((dawn + timedelta(days=1)).timestamp() - asked.at)
            raise over(asked, f"{rpd} requests per day", wait, {"retry-after": str(wait)})
        minute = [each for each in served[-1000:] if each.at > asked.at - 60]
        wait = ceil(minute[0].at + 60 - asked.at) if minute else 60
        if rpm is not None and len(minute) >= rpm:
            raise over(asked, f"{rpm} requests per minute", wait)
        if tpm is not None and sum(each.tokens for each in (*minute, asked)) > tpm:
            raise over(asked, f"{tpm} input tokens per minute", wait)
        served.append(asked)


def over(asked, limit, wait, headers=None):
    parts = (wait // 3600, "h"), (wait // 60 % 60, "m"), (wait % 60, "s")
    delay = "".join(f"{number}{unit}" for number, unit in parts if number)
    message = f"Rate limit exceeded for model {asked.model} (limit: {limit} on Free Tier). Please retry in {delay}."
    return Refused(429, "too_many_requests", message, headers)
