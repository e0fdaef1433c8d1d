from foldflip import job
from foldflip.diagnose.predictions import write_curves

if __name__ == "__main__":
    job.run(write_curves)
