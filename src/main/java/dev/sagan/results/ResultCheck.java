package dev.sagan.results;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sagan.platform.Refusal;
import dev.sagan.writeups.Remark;
import dev.sagan.writeups.UnboundNumber;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a text stands. Errors block its acceptance.
 *
 * @param checked false for a record that Sagan did not run
 * @param waivers those that this text relies on
 */
public record ResultCheck(boolean checked, List<Remark> errors, List<Remark> warnings, List<Waiver> waivers) {
    static ResultCheck of(boolean checked, List<Remark> remarks, List<Waiver> given) {
        Set<UnboundNumber> waived = given.stream().map(Waiver::number).collect(Collectors.toSet());
        Map<Boolean, List<Remark>> open = remarks.stream()
                .filter(remark -> !waived.contains(remark.number()))
                .collect(Collectors.partitioningBy(remark -> remark.rule().isError()));
        List<Waiver> inUse = given.stream()
                .filter(waiver ->
                        remarks.stream().anyMatch(remark -> waiver.number().equals(remark.number())))
                .toList();
        return new ResultCheck(checked, requireNonNull(open.get(true)), requireNonNull(open.get(false)), inUse);
    }

    @JsonProperty
    public boolean ok() {
        return errors.isEmpty();
    }

    /** Those that block. */
    public List<UnboundNumber> unbound() {
        return errors.stream()
                .flatMap(error -> Stream.ofNullable(error.number()))
                .distinct()
                .toList();
    }

    void requireOk(String lead, String fix) {
        if (!ok()) {
            throw Refusal.conflict(
                    unbound().isEmpty() ? "result_has_errors" : "unbound_numbers",
                    lead + "\n" + errors.stream().map(Remark::describe).collect(joining("\n")) + "\n" + fix);
        }
    }
}
