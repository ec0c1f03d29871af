package dev.sagan.literature;

import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;

/**
 * Something that papers are ranked against.
 *
 * @param label what an agent calls it by, such as B3 or #12
 * @param open whether it is an experiment that has no result yet
 */
record Interest(Entity entity, String label, String title, String text, String href, boolean open) {
    Ranking.Bearing bearing(boolean threatened) {
        return new Ranking.Bearing(entity, name(), href, threatened);
    }

    String name() {
        return entity.kind() == EntityKind.PROJECT ? title : label + " " + title;
    }
}
