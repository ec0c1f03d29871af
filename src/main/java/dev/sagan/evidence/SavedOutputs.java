package dev.sagan.evidence;

import dev.sagan.plans.JobSpec;
import dev.sagan.plans.Prediction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A folder that holds a run's outputs as {@code JOB/PATH}, or as {@code JOB/INDEX/PATH} for a matrix. */
public final class SavedOutputs {
    private SavedOutputs() {}

    /**
     * The files as the run knew them: at the path that their job wrote, with the job's columns. Empty unless the folder has that
     * layout, with data for the predictions inside it and none outside.
     */
    public static Optional<List<DataFile>> recognise(
            List<DataFile> files, List<JobSpec> jobs, List<Prediction> predictions) {
        Map<String, JobSpec> byLabel = jobs.stream().collect(Collectors.toMap(JobSpec::label, Function.identity()));
        List<DataFile> outputs = new ArrayList<>();
        for (DataFile file : files) {
            Optional<DataFile> output = asOutput(file, byLabel);
            if (output.isEmpty() && isData(file, predictions)) {
                return Optional.empty();
            }
            output.ifPresent(outputs::add);
        }
        return outputs.stream().anyMatch(file -> isData(file, predictions)) ? Optional.of(outputs) : Optional.empty();
    }

    private static Optional<DataFile> asOutput(DataFile file, Map<String, JobSpec> byLabel) {
        for (int slash = file.path().indexOf('/');
                slash >= 0;
                slash = file.path().indexOf('/', slash + 1)) {
            JobSpec job = byLabel.get(file.path().substring(0, slash));
            String path = file.path().substring(slash + 1);
            if (job != null && job.outputs().stream().anyMatch(output -> output.matches(path))) {
                Map<String, String> columns = new HashMap<>(job.variables());
                columns.putIfAbsent("job", job.name());
                return Optional.of(new DataFile(path, file.content(), columns));
            }
        }
        return Optional.empty();
    }

    private static boolean isData(DataFile file, List<Prediction> predictions) {
        return predictions.stream().anyMatch(prediction -> prediction.data().matches(file.path()));
    }
}
