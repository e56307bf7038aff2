import subprocess


def run(*command, **options):
    """What the command printed, if it succeeded."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
