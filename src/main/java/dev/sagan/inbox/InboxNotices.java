package dev.sagan.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.SealedGate;
import dev.sagan.notifications.Notice;
import dev.sagan.notifications.NotificationKind;
import dev.sagan.notifications.OwnersInbox;
import dev.sagan.results.GateDecisions;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** The inbox as notices. Each opens the place on its page where it is settled. */
@Component
class InboxNotices implements OwnersInbox {
    private final Experiments experiments;
    private final Inbox inbox;
    private final OpenQuestions questions;
    private final GateDecisions gates;
    private final Errands errands;
    private final MachineAlerts alerts;

    InboxNotices(
            Experiments experiments,
            Inbox inbox,
            OpenQuestions questions,
            GateDecisions gates,
            Errands errands,
            MachineAlerts alerts) {
        this.experiments = experiments;
        this.inbox = inbox;
        this.questions = questions;
        this.gates = gates;
        this.errands = errands;
        this.alerts = alerts;
    }

    @Override
    public Map<String, Supplier<Notice>> waiting() {
        Map<String, Supplier<Notice>> all = new LinkedHashMap<>();
        alerts.all().forEach(alert -> all.put(alert.key(), () -> of(alert)));
        // In this order, a gate is seen even if its experiment stops to wait for it between the two reads.
        questions.meanwhile().forEach(item -> addGates(item.experiment(), all));
        List<Experiment> waiting = experiments.waitingForOwner();
        // Old news, which may come by the hundred. Read second, so that it has every import that the first read saw.
        Set<UUID> imported = experiments.importedAndUnmoved();
        for (Experiment experiment : waiting) {
            InboxItem.Ask ask = InboxItem.Ask.of(experiment).orElse(InboxItem.Ask.RESUME);
            if (ask == InboxItem.Ask.RESOLVE_GATE && experiment.isDriven()) {
                addGates(experiment, all);
            } else if (ask != InboxItem.Ask.RESUME && !imported.contains(experiment.id())) {
                all.put(
                        ask.code() + "-" + experiment.id() + "-"
                                + experiment.progress().attempt(),
                        () -> of(inbox.itemFor(experiment).orElseThrow()));
            }
        }
        errands.all().forEach(errand -> all.put(keyOf(errand), () -> of(errand)));
        return all;
    }

    /** A gate asks once, though it is first asked while other jobs run and then when it is all that is left. */
    private void addGates(Experiment experiment, Map<String, Supplier<Notice>> all) {
        for (SealedGate gate : gates.asking(experiment)) {
            all.put(
                    "gate-" + experiment.id() + "-" + gate.job(),
                    () -> notice(
                            InboxItem.Ask.RESOLVE_GATE,
                            Label.of(experiment),
                            "Should " + gate.job() + " run? " + gate.stake(),
                            experiment.href() + "#gate-" + URLEncoder.encode(gate.job(), UTF_8)));
        }
    }

    /** A delivery's time changes while it waits; a task's only when it comes to ask something new. */
    private static String keyOf(Errand errand) {
        boolean delivery = errand.ask() == InboxItem.Ask.PUSH || errand.ask() == InboxItem.Ask.MERGE;
        return errand.key() + "-" + errand.ask().code() + (delivery ? "" : "-" + errand.since());
    }

    private static Notice of(InboxItem item) {
        Label label = Label.of(item.experiment());
        String card = item.seal() == null ? "" : "#decision";
        return notice(
                item.ask(),
                new Label(label.entity(), label.marker(), item.title(), item.href()),
                item.context(),
                item.href() + card);
    }

    private static Notice of(Errand errand) {
        return notice(
                errand.ask(),
                errand.label(),
                errand.context() + (errand.fix() == null ? "" : " " + errand.fix()),
                errand.href());
    }

    /** More time is bought in the inbox, where its price stands beside the button. */
    private static Notice of(MachineAlert alert) {
        String href = alert.ask() == InboxItem.Ask.EXTEND ? "/#" + alert.key() : alert.href();
        return alert.label() == null
                ? Notice.of(NotificationKind.INBOX, alert.ask().label() + ": " + alert.title(), alert.context(), href)
                : notice(alert.ask(), alert.label(), alert.context(), href);
    }

    private static Notice notice(InboxItem.Ask ask, Label label, String context, String href) {
        return Notice.of(NotificationKind.INBOX, ask.label() + ": " + label.text(), context, href)
                .about(label.entity());
    }
}
