package dev.sagan.web.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sagan.board.BoardFilter;
import dev.sagan.board.Whose;
import dev.sagan.experiments.Column;
import dev.sagan.projects.Project;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponentsBuilder;

public record BoardPage(List<Lane> lanes, BoardFilter filter, List<Project> projects, List<String> tags) {
    public static final String PATH = "/pipeline";

    /** A column, with the first of its {@code total} cards. */
    public record Lane(Column column, List<CardView> cards, int total) {}

    public int total() {
        return lanes.stream().mapToInt(Lane::total).sum();
    }

    public boolean isFiltered() {
        return !filter.equals(BoardFilter.NONE);
    }

    public String href() {
        return address(PATH, filter);
    }

    public String href(Column column) {
        return address(PATH + "/" + column.code(), filter);
    }

    public String hrefOfTurn(@Nullable Whose turn) {
        return address(PATH, new BoardFilter(filter.projectId(), filter.tag(), turn));
    }

    static String address(String path, BoardFilter filter) {
        return UriComponentsBuilder.fromPath(path)
                .queryParamIfPresent("project", Optional.ofNullable(filter.projectId()))
                .queryParamIfPresent("tag", Optional.ofNullable(filter.tag()).map(tag -> URLEncoder.encode(tag, UTF_8)))
                .queryParamIfPresent("turn", Optional.ofNullable(filter.turn()).map(Whose::code))
                .build()
                .toUriString();
    }
}
