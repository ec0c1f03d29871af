package dev.sagan.workflow;

import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.Backends;
import dev.sagan.compute.Hardware;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Seal;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.plans.UploadTarget;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What no standing approval covers. */
@Component
class OwnersDecisions {
    private static final Set<BackendSettings.Kind> OWNERS_ACCOUNTS =
            Set.of(BackendSettings.Kind.SSH, BackendSettings.Kind.SLURM);

    private final ReviewCalls reviews;
    private final Backends backends;

    OwnersDecisions(ReviewCalls reviews, Backends backends) {
        this.reviews = reviews;
        this.backends = backends;
    }

    /** Why the owner must see this plan of the planner's, if there is a reason. */
    Optional<String> reasonFor(Experiment pending, Seal seal) {
        if (seal.stale()) {
            return Optional.of("the idea has changed since the planner read it");
        }
        if (reviews.leavesCautions(pending, seal.planVersion())) {
            return Optional.of("its critics did not all pass it");
        }
        if (seal.plan().jobs().stream().anyMatch(job -> !job.secrets().isEmpty())) {
            return Optional.of("an agent's code would get secrets");
        }
        if (seal.plan().jobs().stream()
                .flatMap(job -> job.uploads().stream())
                .anyMatch(upload -> !(UploadTarget.of(upload.to()) instanceof UploadTarget.Store))) {
            return Optional.of("what an agent's code writes would be uploaded outside Sagan");
        }
        return seal.plan().jobs().stream()
                .flatMap(OwnersDecisions::backendsOf)
                .distinct()
                .filter(name -> OWNERS_ACCOUNTS.contains(backends.get(name).kind()))
                .findFirst()
                .map(name -> "an agent's code would run under your account on " + name + ", in no sandbox");
    }

    private static Stream<String> backendsOf(SealedPlan.SealedJob job) {
        Hardware hardware = job.hardware();
        return Stream.concat(
                Stream.of(job.backend()),
                hardware == null ? Stream.empty() : hardware.asked().substitutions().backends().stream());
    }
}
