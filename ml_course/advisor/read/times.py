"""Read times of day and durations, as hours."""

import re

from ml_course.advisor.read.options import Options, Reading

TIME = re.compile(
    r"(?=\d)(?:(?P<days>\d+) ?d(?:ays?)?,? ?)?(?:"
    r"(?P<hour>\d+(?=:)|\d\d?(?=\.\d\d\.))[:.](?P<minute>[0-5]\d)"
    r"(?:[:.](?P<second>[0-5]\d(?:\.\d+)?))? ?(?:(?P<half>[ap])\.?m\.?)?"
    r"|(?:(?P<h>\d+) ?h(?:ours?|rs?)? ?)?(?:(?P<m>\d+) ?m(?:in(?:ute)?s?)? ?)?"
    r"(?:(?P<s>\d+) ?s(?:ec(?:ond)?s?)?)?)",
    re.IGNORECASE,
)


def read_times(times: list[re.Match[str]], options: Options) -> tuple[list[float], Reading]:
    """6:45 is hours and minutes. Beside 1:02:10 in a list of race times, 59:30 is not."""
    long = [int(time["hour"]) for time in times if time["second"]]
    short = [int(time["hour"]) for time in times if time["hour"] and not time["second"]]
    stopwatch = bool(long and short) and max(long) < 24 <= max(short)
    stopwatch |= bool(options.earlier and options.earlier.stopwatch)
    hours = []
    for time in times:
        clock = time.group(*(("hour", "minute", "second") if time["hour"] else "hms"))
        h, m, s = (float(part or 0) for part in clock)
        if time["half"]:
            h = h % 12 + 12 * (time["half"] in "pP")
        elif stopwatch and time["hour"] and not time["second"]:
            h, m, s = 0, h, m
        hours.append(24 * float(time["days"] or 0) + h + m / 60 + s / 3600)
    return hours, Reading("a time", "hours", stopwatch=stopwatch)
