package dev.sagan.web.page;

import dev.sagan.timeline.Entity;

/** The view record of a page that shows a record's links. Its template is given them as {@code connections}. */
public interface LinkedPage {

    Entity subject();
}
