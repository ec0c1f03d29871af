package dev.sagan.compute;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.NoCapacity;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.backend.Shape;
import dev.sagan.platform.Amounts;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Gets a party a machine: the first that its seal allows, that is to be had, and that costs no more than was approved. */
@Component
class RentalSearch {
    sealed interface Outcome {
        /** A machine is on its way, or may be. */
        record Asked() implements Outcome {}

        record NoneNow(String why) implements Outcome {}

        /** Waiting would not help. The cause follows the job's name. */
        record Refused(String cause, String evidence) implements Outcome {}
    }

    private final RentalStore store;

    RentalSearch(RentalStore store) {
        this.store = store;
    }

    /** @param barred the accounts that are asked for no machine now, each with the reason */
    Outcome rent(Party party, MachineProvider provider, Map<String, String> barred) {
        Job job = party.first();
        Hardware hardware = party.hardware();
        List<Shape> shapes = RentalShapes.of(hardware.asked(), hardware.account(), provider);
        if (hardware.asked().dryRun()) {
            var request = new MachineProvider.Request(
                    store.mark() + "-dry-run",
                    shapes.getFirst(),
                    Instant.now().plus(job.deadline()),
                    job.launch().cacheFolder());
            return new Outcome.Refused(
                    "was a dry run: no machine was made, and nothing ran. Take out dryRun to run it.",
                    provider.describe(request));
        }
        return party.jobs().stream()
                .flatMap(each -> exhausted(each).stream())
                .findFirst()
                .orElseGet(() -> search(party, hardware, shapes, provider, barred));
    }

    private Outcome search(
            Party party, Hardware hardware, List<Shape> shapes, MachineProvider provider, Map<String, String> barred) {
        List<String> passedOver = new ArrayList<>();
        boolean mayComeFree = false;
        for (Shape shape : shapes) {
            try {
                if (barred.containsKey(shape.account())) {
                    throw new NoCapacity(barred.get(shape.account()));
                }
                MachineProvider.Quote quote = RentalShapes.quote(shape, hardware.asked(), provider)
                        .orElseThrow(() -> new Rejected("not offered, or under the plan's floor"));
                if (quote.usdPerHour().compareTo(hardware.maxUsdPerHour()) > 0) {
                    throw new Rejected("it now costs " + Amounts.dollars(quote.usdPerHour()) + " an hour, and "
                            + Amounts.dollars(hardware.maxUsdPerHour()) + " was approved");
                }
                if (!quote.available()) {
                    throw new NoCapacity("none is free");
                }
                create(party, shape, quote, provider, passedOver);
                return new Outcome.Asked();
            } catch (IOException e) {
                mayComeFree |= !(e instanceof Rejected);
                passedOver.add(shape.words() + ": " + e.getMessage());
            }
        }
        return mayComeFree
                ? new Outcome.NoneNow(passedOver.getFirst()
                        + (passedOver.size() == 1
                                ? ""
                                : "; nor were " + Texts.count(passedOver.size() - 1, "other choice") + " to be had"))
                : new Outcome.Refused(
                        "could not get a machine (" + passedOver.getFirst() + ").", String.join("\n", passedOver));
    }

    private void create(
            Party party, Shape shape, MachineProvider.Quote quote, MachineProvider provider, List<String> passedOver)
            throws IOException {
        Job job = party.first();
        Rental rental = store.request(party, shape, quote.usdPerHour());
        String asked = "Asked " + job.backend() + " for machine " + rental.name() + " for " + party.label() + ": "
                + (provider.isMarket()
                        ? shape.words() + ", at " + Amounts.dollars(quote.usdPerHour()) + " an hour."
                        : shape.gpus() + ".")
                + (party.jobs().size() == 1
                        ? ""
                        : " They share it, as their plan allows, because none could get a pod of its own.")
                + (passedOver.isEmpty() ? "" : " It takes the place of:\n" + String.join("\n", passedOver));
        try {
            store.saw(
                    rental.id(),
                    provider.create(new MachineProvider.Request(
                            rental.name(),
                            shape,
                            rental.deadline(),
                            job.launch().cacheFolder())));
            store.note(job.scopeId(), asked);
        } catch (NoCapacity | Rejected refusal) {
            store.erase(rental);
            provider.forget(rental.name());
            throw refusal;
        } catch (IOException unanswered) {
            store.change(rental.id(), row -> row.setDetail(store.clean(String.valueOf(unanswered.getMessage()))));
            store.note(
                    job.scopeId(),
                    asked + "\nNo clear answer came (" + unanswered.getMessage()
                            + "), so Sagan looks for it by name before it asks again.");
        }
    }

    /** Machines that came to nothing bill too, and the worst case allows for only so much of that. */
    private Optional<Outcome> exhausted(Job job) {
        Hardware hardware = Party.of(job).hardware();
        List<Rental> earlier = store.ofJob(job.id());
        BigDecimal spent =
                earlier.stream().map(rental -> rental.spentOn(job.id())).reduce(BigDecimal.ZERO, BigDecimal::add);
        if (store.countFaulty(job.id()) < Rental.MOST_FAULTY
                && spent.compareTo(Hardware.cost(hardware.maxUsdPerHour(), Rental.STARTING_TIME)) <= 0) {
            return Optional.empty();
        }
        return Optional.of(new Outcome.Refused(
                "could not get a working machine: " + Texts.count(earlier.size(), "request") + " came to nothing.",
                earlier.stream()
                        .map(rental -> rental.name() + ": " + requireNonNullElse(rental.detail(), "no cause was given"))
                        .collect(joining("\n"))));
    }
}
