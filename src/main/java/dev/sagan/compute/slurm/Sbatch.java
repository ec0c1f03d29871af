package dev.sagan.compute.slurm;

import dev.sagan.compute.BackendConfig;
import dev.sagan.compute.Job;
import dev.sagan.compute.Rental;
import dev.sagan.platform.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What is asked of Slurm for a job, as words for a shell. */
record Sbatch(BackendConfig.Slurm config) {
    static final String SCRIPT = "slurm-batch";
    static final String OUTPUT = "slurm-output";

    // For set-up lines that fail while the server is off. After exec it is the wrapper's to do.
    private static final String FORGET_SECRETS = "trap 'rm -f \"$sagan_job_directory/secrets\"' EXIT\n";

    /** A job is found by this name, as its number may never have reached Sagan. */
    static String name(Job job) {
        return "sagan-" + job.id();
    }

    static long minutes(Job job) {
        return Math.ceilDiv(job.deadline().plus(Rental.COLLECTION_TIME).toSeconds(), 60);
    }

    /** The owner's choices, for any job. */
    String options() {
        List<String> words = new ArrayList<>(List.of("--nodes=1"));
        if (config.partition() != null) {
            words.add("--partition=" + config.partition());
        }
        if (config.account() != null) {
            words.add("--account=" + config.account());
        }
        words.addAll(config.options());
        return quoted(words);
    }

    /** Sagan's own come last, and so win. A requeued job would find that its wrapper has run, and do nothing. */
    String options(Job job, List<String> gres) {
        List<String> words = new ArrayList<>(gres);
        words.addAll(List.of("--job-name=" + name(job), "--time=" + minutes(job), "--no-requeue", "--parsable"));
        words.addAll(List.of("--output=" + OUTPUT, "--error=" + OUTPUT, "--open-mode=append"));
        return options() + " " + quoted(words) + " --chdir=\"$PWD\"";
    }

    /** Commands such as {@code module} exist only in a login shell. */
    String script(String exportCache) {
        String setup = config.setup() == null ? "" : "set -e\n" + config.setup().replace("\r\n", "\n") + "\nset +e\n";
        return (setup.isEmpty() ? "#!/bin/sh\n" : "#!/bin/bash -l\n") + "sagan_job_directory=$1; shift\n"
                + FORGET_SECRETS + exportCache + setup + "exec /bin/sh \"$sagan_job_directory/wrapper.sh\"\n";
    }

    private static String quoted(List<String> words) {
        return words.stream().map(Texts::shellWord).collect(Collectors.joining(" "));
    }
}
