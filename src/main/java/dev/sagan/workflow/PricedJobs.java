package dev.sagan.workflow;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.compute.Hardware;
import dev.sagan.compute.HardwareQuotes;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.SealedGate;
import dev.sagan.experiments.SealedPlan;
import dev.sagan.plans.Gate;
import dev.sagan.plans.JobSpec;
import dev.sagan.plans.Machine;
import dev.sagan.plans.Plan;
import dev.sagan.plans.Problem;
import dev.sagan.platform.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A plan's jobs with their hardware at today's prices, and what they come to. */
record PricedJobs(Map<String, Hardware> byJobName, SealedPlan.SealedCost cost) {
    /** Throws a {@link PlanRefusal} with each job that its back end could never run. */
    static PricedJobs of(Plan plan, HardwareQuotes quotes, Details.RunpodAccount account) {
        Map<String, Hardware> hardware = new HashMap<>();
        Map<String, Boolean> makesMachines = new HashMap<>();
        Map<String, Problem> errors = new LinkedHashMap<>();
        BigDecimal estimate = plan.cost().apiUsd();
        BigDecimal worstCase = plan.cost().apiUsd();
        for (JobSpec job : plan.jobs()) {
            if (errors.containsKey(job.name())
                    || (job.machine() == null
                            && !makesMachines.computeIfAbsent(job.backend(), quotes::makesMachines))) {
                continue;
            }
            Machine asked = requireNonNullElse(job.machine(), Machine.PLAIN);
            try {
                Hardware priced =
                        hardware.computeIfAbsent(job.name(), name -> quotes.of(job.backend(), asked, account.code()));
                if (job.estimate() == null && priced.maxUsdPerHour().signum() > 0) {
                    throw Refusal.invalid("A job that costs money needs an estimate, such as `estimatedMinutes: 60`.");
                }
                estimate = estimate.add(priced.estimateUsd(requireNonNullElse(job.estimate(), Duration.ZERO)));
                worstCase = worstCase.add(priced.worstCaseUsd(job.deadline()));
            } catch (Refusal refusal) {
                if (refusal.kind() != Refusal.Kind.INVALID) {
                    throw refusal;
                }
                errors.put(job.name(), new Problem(job.line(), refusal.getMessage()));
            }
        }
        if (!errors.isEmpty()) {
            throw new PlanRefusal(List.copyOf(errors.values()));
        }
        return new PricedJobs(
                hardware,
                new SealedPlan.SealedCost(
                        plan.cost().gpuHours(),
                        plan.worstCaseGpuHours(),
                        estimate.setScale(2, RoundingMode.HALF_UP),
                        worstCase.setScale(2, RoundingMode.UP)));
    }

    List<SealedGate> gates(Plan plan) {
        return plan.gates().stream()
                .map(gate -> new SealedGate(
                        gate.job(),
                        gate.predictions(),
                        gate.owner(),
                        gate.after(),
                        gate.held().jobs(),
                        costOf(gate.before(), plan),
                        costOf(gate.held(), plan)))
                .toList();
    }

    private SealedPlan.SealedCost costOf(Gate.Stretch stretch, Plan plan) {
        BigDecimal estimate = stretch.apiUsd();
        BigDecimal worstCase = stretch.apiUsd();
        Duration gpuTime = Duration.ZERO;
        Duration worstGpuTime = Duration.ZERO;
        for (JobSpec job : plan.jobs()) {
            Hardware priced = byJobName.get(job.name());
            if (priced != null && stretch.jobs().contains(job.name())) {
                Duration expected = requireNonNullElse(job.estimate(), Duration.ZERO);
                estimate = estimate.add(priced.estimateUsd(expected));
                worstCase = worstCase.add(priced.worstCaseUsd(job.deadline()));
                gpuTime = gpuTime.plus(expected.multipliedBy(priced.asked().gpuCount()));
                worstGpuTime = worstGpuTime.plus(
                        job.deadline().multipliedBy(priced.asked().gpuCount()));
            }
        }
        double hour = (double) Duration.ofHours(1).toMillis();
        return new SealedPlan.SealedCost(
                gpuTime.toMillis() / hour,
                worstGpuTime.toMillis() / hour,
                estimate.setScale(2, RoundingMode.HALF_UP),
                worstCase.setScale(2, RoundingMode.UP));
    }
}
