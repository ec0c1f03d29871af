"""Logs, searches, deletes and restores, as an owner does. Takes the number of one of Sagan's experiments."""

import sys
import uuid

import mlflow
from mlflow.entities import Metric, ViewType
from mlflow.exceptions import MlflowException

client = mlflow.MlflowClient()


def refusal(call, *arguments):
    try:
        call(*arguments)
    except MlflowException as error:
        return error.error_code
    return None


def names(**search):
    return [run.info.run_name for run in client.search_runs([group], **search)]


name = f"laptop {uuid.uuid4()}"
group = mlflow.set_experiment(name).experiment_id
for rate in (0.1, 0.2, 0.3):
    with mlflow.start_run(run_name=f"lr {rate}") as run:
        mlflow.log_param("lr", rate)
        mlflow.log_metric("loss", 1 - rate)
last = run.info.run_id

with mlflow.start_run(run_id=last):
    mlflow.set_tag("sagan.experiment", sys.argv[1])
    client.log_batch(last, metrics=[Metric("long", step / 2, 1, step) for step in range(25_001)])
assert [point.step for point in client.get_metric_history(last, "long")] == list(range(25_001))
assert refusal(client.log_param, last, "lr", 9) == "INVALID_PARAMETER_VALUE"
assert refusal(client.create_experiment, name) == "RESOURCE_ALREADY_EXISTS"
assert refusal(client.get_run, uuid.uuid4().hex) == "RESOURCE_DOES_NOT_EXIST"
assert refusal(client.create_registered_model, "best") == "ENDPOINT_NOT_FOUND"

assert names(filter_string="metrics.loss < 0.85 and params.lr != '0.9'", order_by=["metrics.loss DESC"]) == ["lr 0.2", "lr 0.3"]
assert names(max_results=2, page_token=client.search_runs([group], max_results=2).token) == ["lr 0.1"]
assert [found.name for found in client.search_experiments(filter_string=f"name LIKE '{name}%'")] == [name]

client.update_run(last, name="renamed")
client.set_tag(last, "draft", "yes")
client.delete_tag(last, "draft")
assert "draft" not in client.get_run(last).data.tags
client.delete_run(last)
assert names(run_view_type=ViewType.DELETED_ONLY) == ["renamed"]
assert refusal(client.log_metric, last, "loss", 0) == "INVALID_PARAMETER_VALUE"
client.restore_run(last)
client.delete_experiment(group)
assert names() == [] and refusal(client.create_run, group) == "INVALID_PARAMETER_VALUE"
client.restore_experiment(group)
assert len(names()) == 3
