"""What Prometheus can read of a server. No label ever holds anything that a person sent."""

from prometheus_client import Counter, Gauge, Histogram

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

turn_seconds = Histogram(
    "rather_turn_seconds", "From a message to its commit.", ["channel"], buckets=SECONDS
)
failed_turns = Counter("rather_failed_turns", "Turns that ended in an apology.")
repeated_turns = Counter("rather_repeated_turns", "Turns run again, as another came first.")
refusals = Counter("rather_refusals", "Requests refused by a limit.", ["limit"])
responses = Counter("rather_http_responses", "HTTP responses.", ["status"])
open_requests = Gauge("rather_open_requests", "API requests that are being served or waiting.")
worker_starts = Counter("rather_worker_starts", "Starts of Rasa's worker.")
second_process_actions = Counter(
    "rather_second_process_actions", "Actions that the second process ran."
)
job_crashes = Counter("rather_job_crashes", "Crashes of background jobs.", ["job"])
