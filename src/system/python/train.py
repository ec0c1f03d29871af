"""Training code as it is written for any MLflow server."""

import math
import pathlib
import tempfile
import time
import uuid

import mlflow
from mlflow.entities import Dataset, DatasetInput, LoggedModelOutput, Metric, Param

client = mlflow.MlflowClient()
experiment = mlflow.set_experiment(f"sweep/{uuid.uuid4()}")
mlflow.set_experiment_tag("team", "evals")
folder = pathlib.Path(tempfile.mkdtemp(dir="."))
(folder / "epoch=1-step=20").mkdir()
(folder / "epoch=1-step=20/weights.bin").write_bytes(bytes(range(256)) * 40_000)
(folder / "empty").touch()

# The calls that Hugging Face's MLflowCallback makes, and what scripts add to them.
with mlflow.start_run(run_name="trainer", description="A test") as run:
    run_id = run.info.run_id
    mlflow.log_params({f"p{index}": index for index in range(150)}, synchronous=False)
    mlflow.set_tags({"stage": "pilot"})
    for step in range(50):
        mlflow.log_metrics({"loss": 1 / (step + 1), "eval/acc": step / 50}, step=step, synchronous=False)
    mlflow.log_metric("grad_norm", math.inf, step=1)
    mlflow.log_metric("grad_norm", math.nan, step=2)
    mlflow.flush_async_logging()
    mlflow.log_dict({"layers": 2}, "config.json")
    mlflow.log_text("héllo", "notes/naïve note.txt")
    mlflow.log_artifact(folder / "empty")
    mlflow.log_artifacts(folder, "checkpoints")
    client.log_inputs(run_id, [DatasetInput(Dataset("train", "abc123", "local", "data.csv"))])
    # The steps of log_model, which itself needs NumPy.
    model = mlflow.initialize_logged_model("model", params={"layers": "2"})
    client.log_outputs(run_id, [LoggedModelOutput(model.model_id, step=49)])
    client.log_model_artifacts(model.model_id, folder)
    client.set_logged_model_tags(model.model_id, {"kind": "tiny"})
    assert mlflow.finalize_logged_model(model.model_id, "READY").tags["kind"] == "tiny"
    with mlflow.start_run(run_name="fold", nested=True):
        mlflow.log_metric("loss", 0.5)

# The calls that Lightning's MLFlowLogger makes.
found = client.get_experiment_by_name(experiment.name)
lightning = client.create_run(found.experiment_id, tags={"mlflow.runName": "lightning"}).info.run_id
client.log_batch(lightning, params=[Param("optimizer/lr", "0.1")])
client.log_batch(lightning, metrics=[Metric("train_loss", 0.3, int(time.time() * 1000), 1)])
client.set_terminated(lightning, "FINISHED")

infinite, missing = client.get_metric_history(run_id, "grad_norm")
assert infinite.value == math.inf and math.isnan(missing.value)
assert found.tags == {"team": "evals"}
assert client.get_run(run_id).data.tags["sagan.dataset.train.abc123"] == "data.csv"
assert mlflow.artifacts.load_dict(f"runs:/{run_id}/config.json") == {"layers": 2}
listed = [(file.path, file.is_dir, file.file_size) for file in client.list_artifacts(run_id, "checkpoints")]
assert listed == [("checkpoints/empty", False, 0), ("checkpoints/epoch=1-step=20", True, None)], listed
copy = pathlib.Path(client.download_artifacts(run_id, "checkpoints", tempfile.mkdtemp(dir=".")))
assert (copy / "epoch=1-step=20/weights.bin").read_bytes() == bytes(range(256)) * 40_000
for uri in (model.model_uri, f"runs:/{run_id}/model"):
    loaded = mlflow.artifacts.download_artifacts(uri, dst_path=tempfile.mkdtemp(dir="."))
    assert list(pathlib.Path(loaded).rglob("weights.bin")), uri
