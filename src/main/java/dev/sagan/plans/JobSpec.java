package dev.sagan.plans;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One job, after its matrix is expanded. Maps keep their written order.
 *
 * @param index the 0-based row of the matrix; null without one
 * @param variables this row of the matrix
 * @param inputs name to {@link InputSource}, as written
 * @param needs names of earlier jobs
 * @param machine null unless the job rents a machine
 * @param line where the job starts in the plan file
 */
public record JobSpec(
        String name,
        @Nullable Integer index,
        Map<String, String> variables,
        String backend,
        String command,
        Map<String, String> env,
        List<OutputPattern> outputs,
        Map<String, String> inputs,
        List<String> needs,
        List<OutputPattern> checkpoints,
        List<String> secrets,
        @Nullable Duration estimate,
        Duration deadline,
        @Nullable Machine machine,
        int line,
        List<Upload> uploads) {

    public JobSpec {
        variables = Ordered.copyOf(variables);
        env = Ordered.copyOf(env);
        outputs = List.copyOf(outputs);
        inputs = Ordered.copyOf(inputs);
        needs = List.copyOf(needs);
        checkpoints = List.copyOf(checkpoints);
        secrets = List.copyOf(secrets);
        uploads = List.copyOf(uploads);
    }

    /** {@code train}, or {@code train/3} for a row of a matrix. */
    public String label() {
        return index == null ? name : name + "/" + index;
    }
}
