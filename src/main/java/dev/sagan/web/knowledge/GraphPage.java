package dev.sagan.web.knowledge;

import dev.sagan.timeline.Entity;

public record GraphPage(GraphNode centre, int depth) {

    public static String href(Entity record) {
        return "/graph/" + record.kind().code() + "/" + record.id();
    }

    public String href(int wanted) {
        return href(centre.label().entity()) + "?depth=" + wanted;
    }

    public GraphDrawing wide() {
        return GraphDrawing.wide(centre);
    }

    public GraphDrawing narrow() {
        return GraphDrawing.narrow(centre);
    }
}
