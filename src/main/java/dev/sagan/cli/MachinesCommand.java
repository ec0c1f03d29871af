package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.MachineJson.MachineList;
import dev.sagan.api.MachineJson.MachineView;
import dev.sagan.compute.RentedGpus;
import dev.sagan.inbox.SpendBoard;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "machines",
        description = "List what runs or bills on every back end; stop or delete a machine.",
        subcommands = {MachinesCommand.Stop.class, MachinesCommand.Delete.class})
final class MachinesCommand extends Subcommand {
    private static final String MACHINES = "/api/machines";

    @Override
    void run() throws IOException, InterruptedException {
        MachineList list = api().get(MACHINES, MachineList.class);
        List<String> lines = new ArrayList<>();
        list.alarms()
                .forEach(alarm -> lines.add(
                        "Alarm: " + alarm.backend() + ", account " + alarm.account() + ": " + alarm.message()));
        lines.addAll(table(
                List.of("MACHINE", "FOR", "HARDWARE", "PHASE", "LAST SIGN", "AN HOUR", "SPENT", "TIME LEFT"),
                list.machines().stream().map(MachinesCommand::row)));
        lines.addAll(table(
                List.of("JOB", "BACK END", "STATE", "TIME LEFT", ""),
                list.jobs().stream()
                        .map(job -> List.of(
                                job.purpose(),
                                job.backend(),
                                job.state().code(),
                                time(job.secondsLeft()),
                                requireNonNullElse(job.notice(), "")))));
        if (list.machines().isEmpty() && list.alarms().isEmpty()) {
            lines.add("No machine is billing.");
        }
        lines.addAll(shares("JOB", list.spending().byJob()));
        lines.addAll(shares("EXPERIMENT", list.spending().byExperiment()));
        lines.addAll(shares("PROJECT", list.spending().byProject()));
        lines.addAll(shares("ACCOUNT", list.spending().byAccount()));
        output().result(list, String.join("\n", lines).strip());
    }

    private static List<String> row(MachineView machine) {
        RentedGpus gpus = machine.gpus();
        return List.of(
                machine.name(),
                machine.purpose(),
                (gpus == null ? "" : gpus.words() + " on ") + machine.backend(),
                machine.phase(),
                time(Math.max(
                                0,
                                Duration.between(machine.lastSignOfLife(), Instant.now())
                                        .toSeconds())) + " ago",
                Amounts.dollarsOrDash(machine.usdPerHour()),
                Amounts.dollarsOrDash(machine.spentUsd()),
                time(machine.secondsLeft()));
    }

    private static List<String> shares(String heading, List<SpendBoard.Share> shares) {
        return table(
                List.of(
                        heading,
                        "AN HOUR",
                        "MACHINES",
                        "AGENTS",
                        "JOBS' APIS",
                        "LAST " + SpendBoard.PERIOD.toDays() + " DAYS"),
                shares.stream()
                        .limit(SpendBoard.MOST_SHOWN)
                        .map(share -> List.of(
                                Texts.cut(share.name(), 50),
                                Amounts.dollarsOrDash(share.usdPerHour()),
                                Amounts.dollarsOrDash(share.machineUsd()),
                                Amounts.dollarsOrDash(share.agentUsd()),
                                Amounts.dollarsOrDash(share.jobApiUsd()),
                                Amounts.dollarsOrDash(share.spentUsd()))));
    }

    private static List<String> table(List<String> headings, Stream<List<String>> rows) {
        List<List<String>> all =
                Stream.concat(Stream.of(List.<String>of(), headings), rows).toList();
        return all.size() == 2 ? List.of() : Output.table(all);
    }

    private static String time(@Nullable Long seconds) {
        return seconds == null ? "" : Texts.duration(Duration.ofSeconds(seconds));
    }

    /** A command on one machine, or on all of an experiment's. */
    abstract static class OnMachines extends Subcommand {
        @Parameters(
                paramLabel = "MACHINE",
                description = "Its name, or an experiment's number for all of its machines.")
        String name = "";

        final List<MachineView> chosen() throws IOException, InterruptedException {
            String marker = "#" + name.replaceFirst("^#", "") + " ";
            List<MachineView> chosen = api().get(MACHINES, MachineList.class).machines().stream()
                    .filter(machine ->
                            machine.name().equals(name) || machine.purpose().startsWith(marker))
                    .toList();
            if (chosen.isEmpty()) {
                throw Refusal.notFound("\"" + name
                        + "\" names no machine, and no experiment that has one. To see them: sagan machines");
            }
            return chosen;
        }

        final void report(List<MachineView> machines, String what) {
            output().result(
                            new Asked(
                                    true,
                                    machines.stream().map(MachineView::name).toList()),
                            machines.stream()
                                    .map(machine -> machine.name() + " " + what)
                                    .toList());
            if (server().isOwn()) {
                output().progress(
                                "It may go on billing until a server runs and sees to it: " + server().serveCommand());
            }
        }

        private record Asked(boolean ok, List<String> machines) {}
    }

    @Command(name = "stop", description = "Stop its job, collect what that wrote, then stop the machine.")
    static final class Stop extends OnMachines {
        @Override
        void run() throws IOException, InterruptedException {
            List<MachineView> machines = chosen();
            for (MachineView machine : machines) {
                api().call("POST", MACHINES + "/" + machine.id() + "/stop", null, JsonNode.class);
            }
            report(machines, "will stop once its job is collected.");
        }
    }

    @Command(name = "delete", description = "Delete a machine whose job has ended, with its disk. It asks first.")
    static final class Delete extends OnMachines {
        @Option(names = "--unverified", description = "Even if its outputs are not verified.")
        boolean unverified;

        @Mixin
        Consent consent = new Consent();

        @Override
        void run() throws IOException, InterruptedException {
            List<MachineView> machines =
                    chosen().stream().filter(MachineView::deletable).toList();
            if (machines.isEmpty()) {
                throw Refusal.conflict(
                        "machine_in_use",
                        "Nothing can be deleted: it is in use, or is being deleted. To stop it: sagan machines stop "
                                + name);
            }
            machines.forEach(machine ->
                    output().progress(machine.name() + " (" + machine.purpose() + "): " + machine.atStake()));
            if (!unverified && !machines.stream().allMatch(MachineView::outputsVerified)) {
                throw Refusal.conflict(
                        "outputs_unverified",
                        "Nothing was deleted. To delete what is not verified too, add --unverified.");
            }
            consent.require(shell(), "Delete " + Texts.count(machines.size(), "disk") + " for good?");
            for (MachineView machine : machines) {
                api().call("DELETE", MACHINES + "/" + machine.id() + "?unverified=" + unverified, null, JsonNode.class);
            }
            report(machines, "is being deleted.");
        }
    }
}
