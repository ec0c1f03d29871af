package dev.sagan.compute;

import dev.sagan.compute.backend.MachineProvider;
import dev.sagan.compute.backend.Rejected;
import dev.sagan.compute.backend.Shape;
import dev.sagan.plans.Machine;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Checks what a job asks for against its back ends, and prices it as they stand now. Slow: not for a transaction. */
@Service
public class HardwareQuotes {
    private final Backends backends;

    HardwareQuotes(Backends backends) {
        this.backends = backends;
    }

    /** Refuses, with the fix, what could never run. The account is used if the back end has it. */
    public Hardware of(String backend, Machine asked, String account) {
        List<BigDecimal> rates = new ArrayList<>(rates(configured(backend), asked, account));
        for (String other : asked.substitutions().backends()) {
            rates.addAll(rates(configured(other), asked, account));
        }
        BackendSettings first = configured(backend);
        String payer = first.kind().rents()
                ? RentalShapes.of(asked, account, backends.provider(first))
                        .getFirst()
                        .account()
                : null;
        boolean leavesDisk = Stream.concat(Stream.of(backend), asked.substitutions().backends().stream())
                .map(this::configured)
                .anyMatch(each -> each.kind().rents() && backends.provider(each).keepsDisks());
        return new Hardware(asked, payer, rates.getFirst(), Collections.max(rates), leavesDisk);
    }

    /** Whether a job there gets a machine even if it names no hardware. */
    public boolean makesMachines(String backend) {
        return backends.all().stream()
                .anyMatch(each -> each.name().equals(backend) && each.kind().rents());
    }

    private BackendSettings configured(String name) {
        return backends.all().stream()
                .filter(backend -> backend.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Refusal.invalid(
                        "This server has no back end \"" + name + "\". Add it, or take it out of the plan."));
    }

    private List<BigDecimal> rates(BackendSettings backend, Machine asked, String account) {
        if (!backend.kind().rents()) {
            requireUsable(backend, asked);
            return List.of(BigDecimal.ZERO);
        }
        MachineProvider provider = backends.provider(backend);
        if (provider.isMarket() && asked.image() == null) {
            throw Refusal.invalid("Back end " + backend.name() + " needs an `image` for the job.");
        }
        List<BigDecimal> rates = new ArrayList<>();
        try {
            for (Shape shape : RentalShapes.of(asked, account, provider)) {
                RentalShapes.quote(shape, asked, provider).ifPresent(quote -> rates.add(quote.usdPerHour()));
            }
        } catch (Rejected rejected) {
            throw Refusal.invalid(String.valueOf(rejected.getMessage()));
        } catch (IOException e) {
            throw Refusal.conflict(
                    "prices_unavailable",
                    "Back end " + backend.name() + " gave no prices (" + e.getMessage()
                            + "), so the plan cannot be priced. Try again when it answers.");
        }
        if (rates.isEmpty()) {
            throw Refusal.invalid("Back end " + backend.name() + " does not offer " + asked.gpuCount() + " × "
                    + asked.gpuType() + ". Check `gpuType`, `gpuCount` and `cloudType`.");
        }
        return rates;
    }

    private static void requireUsable(BackendSettings backend, Machine asked) {
        if (asked.dryRun()) {
            throw Refusal.invalid("`dryRun` is for a back end that rents machines. On " + backend.name()
                    + " the job would really run, so remove it.");
        }
        int gpus = backend.config().gpus().size();
        if (backend.kind() != BackendSettings.Kind.SLURM && asked.gpuCount() > gpus) {
            throw Refusal.invalid("The job asks for " + Texts.count(asked.gpuCount(), "GPU") + ", and back end "
                    + backend.name() + " shares out " + gpus + ". List its GPUs in Settings, or lower `gpuCount`.");
        }
    }
}
