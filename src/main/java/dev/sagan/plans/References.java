package dev.sagan.plans;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The names of jobs, or the ids of predictions. Each may refer only to earlier ones, which rules out cycles. */
final class References {
    private record Reference(String target, int fromPosition, Value where) {}

    private final String noun;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Integer> lines = new HashMap<>();
    private final List<Reference> references = new ArrayList<>();

    References(String noun) {
        this.noun = noun;
    }

    /** Names that differ only in case count as one, as they do for folders on some file systems. */
    void declare(String name, Value where) {
        Integer first = lines.putIfAbsent(name.toLowerCase(Locale.ROOT), where.line());
        if (first != null) {
            where.error(
                    "Duplicate " + noun + " `" + name + "`: there is one on line " + first + " already. Rename one.");
        }
        names.add(name);
    }

    /** Reads the references of the one that was declared last. */
    List<String> refer(Value list) {
        List<String> targets = list.names();
        for (Value item : list.items()) {
            item.text().ifPresent(target -> references.add(new Reference(target, names.size() - 1, item)));
        }
        return targets;
    }

    void check() {
        for (Reference reference : references) {
            String target = reference.target();
            int position = names.indexOf(target);
            if (position < 0) {
                reference.where().error("There is no " + noun + " `" + target + "`. " + Spelling.advice(target, names));
            } else if (position == reference.fromPosition()) {
                reference
                        .where()
                        .error("The " + noun + " `" + target + "` cannot wait for itself. Remove it from this list.");
            } else if (position > reference.fromPosition()) {
                reference
                        .where()
                        .error("The " + noun + " `" + target + "` comes later in the plan. Move it above this one; "
                                + "if each waits for the other, break the cycle.");
            }
        }
    }
}
