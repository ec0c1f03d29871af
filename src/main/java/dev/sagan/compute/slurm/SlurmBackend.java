package dev.sagan.compute.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.compute.Hardware;
import dev.sagan.compute.Job;
import dev.sagan.compute.backend.Backend;
import dev.sagan.compute.backend.Backend.Liveness;
import dev.sagan.compute.backend.Channel;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.remote.JobFolder;
import dev.sagan.compute.remote.ShellCall;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs the wrapper as a batch job, in a folder that the login node and the compute nodes share. */
record SlurmBackend(JobFolder folder, Sbatch sbatch) implements Backend {
    // Many clusters put Slurm on the path of login shells alone. The variables would hide jobs from the commands.
    private static final String TOOLS = """
            command -v sbatch >/dev/null || PATH=$PATH:$(bash -lc 'echo; echo "$PATH"' 2>/dev/null </dev/null | tail -n 1)
            command -v sbatch >/dev/null || { echo 'sbatch was not found. Name a login node of the cluster.' >&2; exit 1; }
            for variable in $(env | grep -E '^(SQUEUE|SCANCEL)_[A-Z_]+=' | sed 's/=.*//'); do unset "$variable"; done
            queue() { squeue --noheader --all --user="$(id -u)" --name="$name" --sort=i --format='%i|%T|%r' "$@"; }
            # A submission that Slurm refused may stay in its list, as a job that failed.
            accepted() {
                listed=$(queue --states=all) || return
                printf '%s\\n' "$listed" | sed "/^$(cat slurm-number 2>/dev/null)|/!{/|FAILED|/d;}"
            }
            """;

    // Making a file has a network file system look again at a folder that another machine wrote.
    private static final String REPORT = """
            [ -f slurm-asked ] || exit 0
            if [ -d claimed ]; then echo yes; else echo no; fi
            line=$(accepted) || exit
            touch .fresh 2>/dev/null && rm -f .fresh
            number=$(cat slurm-number 2>/dev/null)
            if [ -z "$line" ] && [ -n "$number" ]; then
                state=$(sacct -X -n -P -j "$number" -o JobName,State 2>/dev/null | sed -n "s/^$name|//p" | grep -E "^($ends)")
                line="$number|$state"
            fi
            printf '%s\\n' "$line" | head -n 1
            tail -n 5 slurm-output 2>/dev/null | tail -c 2000
            """;

    // It goes on if the server dies. The folder "submitting" keeps a second try from overtaking it.
    private static final String SUBMIT = """
            trap '' HUP PIPE
            submitted() {
                line=$(accepted) || exit
                [ -n "$line" ] || [ -s slurm-number ] || [ -s slurm-output ] || [ -d claimed ]
            }
            find . -path ./submitting -mmin +5 -exec rmdir {} + 2>/dev/null
            if ! mkdir submitting; then
                submitted && echo submitted && exit 0
                echo 'an earlier sbatch has not been answered yet' >&2
                exit 1
            fi
            trap 'rmdir submitting' EXIT
            touch slurm-asked || exit
            if submitted; then
                echo submitted
            elif number=$(submit 2>slurm-refusal </dev/null); then
                printf '%s\\n' "$number" | sed -n 's/^\\([0-9][0-9]*\\)\\(;.*\\)*$/\\1/p' >slurm-number
                echo submitted
            elif submitted; then
                echo submitted
            else
                echo "refused: $(cat slurm-refusal)"
            fi
            """;

    // Slurm gives a job 30 seconds between TERM and KILL, unless the cluster says otherwise.
    private static final String CANCEL = """
            scancel --user="$(id -u)" --name="$name" || exit
            for pause in 0 1 1 2 4 8 8 8 8; do
                sleep $pause
                line=$(queue) || exit
                [ -n "$line" ] || break
            done
            """;

    private static final String REFUSED = "refused: ";
    private static final Pattern PASSING = Pattern.compile(
            "(?i)unable to contact|timed out|temporarily|try again|connection|zero bytes|MaxSubmit|SubmitJob|standby");
    private static final Pattern GPU_TYPE = Pattern.compile("\\bgpu:([^:,(\\s]+):\\d");

    /** Has Slurm check a job with the back end's options, which it does not run. */
    String survey() throws IOException {
        String machine = folder.survey();
        String version = ShellCall.run(
                        folder.shell(),
                        TOOLS + "sbatch --test-only " + sbatch.options()
                                + " --time=1 --wrap=true </dev/null >/dev/null && sbatch --version")
                .strip();
        List<String> types = gpuTypes();
        return version + " on " + machine + "."
                + (types.isEmpty() ? "" : " GPU types: " + String.join(", ", types) + ".");
    }

    @Override
    public Channel channel(Job job) {
        return folder.channel(job);
    }

    @Override
    public void start(Job job, Runnable whenEnded) throws IOException {
        String submit = "submit() { sbatch " + sbatch.options(job, gres(job)) + " " + Sbatch.SCRIPT + " \"$PWD\"; }\n";
        try (OutputStream out = channel(job).write(Sbatch.SCRIPT)) {
            out.write(sbatch.script(folder.exportCache(job)).getBytes(UTF_8));
        }
        String answer = folder.runIn(job, tools(job) + submit + SUBMIT);
        if (answer.isEmpty()) {
            throw new IOException(channel(job).location() + " vanished before the job could start.");
        }
        if (answer.startsWith(REFUSED)) {
            String said = answer.substring(REFUSED.length())
                    .replace("sbatch: error: ", "")
                    .replace("\n", "; ");
            throw PASSING.matcher(said).find()
                    ? new IOException("Slurm cannot take the job now: " + said)
                    : new Rejected(
                            "Slurm refused the job: " + said
                                    + ". Check the plan's GPUs and deadline, and the back end's partition, account and options.");
        }
    }

    @Override
    public Liveness inspect(Job job) throws IOException {
        return report(job).liveness();
    }

    @Override
    public Optional<String> explain(Job job) throws IOException {
        return report(job).explanation();
    }

    @Override
    public void extend(Job job) throws IOException {
        SlurmReport report = report(job);
        if (!report.isActive()) {
            return;
        }
        String update =
                "scontrol update " + Texts.shellWord("JobId=" + report.number()) + " TimeLimit=" + Sbatch.minutes(job);
        try {
            ShellCall.run(folder.shell(), TOOLS + update);
        } catch (ShellCall.Failed e) {
            if (!String.valueOf(e.getMessage()).contains("permission denied")) {
                throw e;
            }
            throw new Rejected("Slurm lets only its operators raise a time limit, so it still ends the job 30 minutes"
                    + " after its first deadline. Ask one to run: " + update);
        }
    }

    @Override
    public void kill(Job job) throws IOException {
        ShellCall.run(folder.shell(), tools(job) + CANCEL);
    }

    @Override
    public void delete(Job job) throws IOException {
        folder.delete(job);
    }

    private SlurmReport report(Job job) throws IOException {
        String ends = "ends='" + String.join("|", SlurmReport.ENDS) + "'\n";
        SlurmReport report = SlurmReport.parse(folder.runIn(job, tools(job) + ends + REPORT));
        if (report.isRequeued()) {
            kill(job);
        }
        return report;
    }

    /** A plan says H100 where a cluster may say h100. */
    private List<String> gres(Job job) throws IOException {
        Hardware hardware = job.launch().hardware();
        if (hardware == null || job.launch().gpuCount() == 0) {
            return List.of();
        }
        String asked = hardware.asked().gpuType();
        if (asked == null) {
            return List.of("--gres=gpu:" + job.launch().gpuCount());
        }
        List<String> types = gpuTypes();
        String type = types.stream()
                .filter(asked::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new Rejected("The cluster has no GPU type \"" + asked + "\". Leave gpuType out"
                        + (types.isEmpty() ? "." : ", or use one of: " + String.join(", ", types) + ".")));
        return List.of("--gres=gpu:" + type + ":" + job.launch().gpuCount());
    }

    private List<String> gpuTypes() throws IOException {
        return GPU_TYPE.matcher(ShellCall.run(folder.shell(), TOOLS + "sinfo --noheader --all --format=%G"))
                .results()
                .map(found -> found.group(1))
                .distinct()
                .sorted()
                .toList();
    }

    private static String tools(Job job) {
        return "name=" + Sbatch.name(job) + "\n" + TOOLS;
    }
}
