package dev.sagan.web.board;

import dev.sagan.board.Board;
import dev.sagan.board.BoardFilter;
import dev.sagan.board.CardMoves;
import dev.sagan.experiments.Column;
import dev.sagan.platform.Coded;
import dev.sagan.projects.Projects;
import dev.sagan.web.page.Paged;
import dev.sagan.web.page.Pages;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping(BoardPage.PATH)
class BoardController {
    private final Pages pages;
    private final Board board;
    private final CardMoves moves;
    private final Projects projects;

    BoardController(Pages pages, Board board, CardMoves moves, Projects projects) {
        this.pages = pages;
        this.board = board;
        this.moves = moves;
        this.projects = projects;
    }

    @GetMapping
    ModelAndView show(
            @RequestParam(required = false) @Nullable UUID project,
            @RequestParam(defaultValue = "") String tag,
            @RequestParam(defaultValue = "") String turn) {
        BoardFilter filter = BoardFilter.parse(project, tag, turn);
        Board.View view = board.read(filter);
        List<BoardPage.Lane> lanes = view.lanes().stream()
                .map(lane -> new BoardPage.Lane(
                        lane.column(), lane.tiles().stream().map(this::view).toList(), lane.total()))
                .toList();
        return pages.show("board/page", new BoardPage(lanes, filter, projects.all(), view.tags()));
    }

    @GetMapping("/{code:[a-z_]+}")
    ModelAndView column(
            @PathVariable String code,
            @RequestParam(required = false) @Nullable UUID project,
            @RequestParam(defaultValue = "") String tag,
            @RequestParam(defaultValue = "") String turn,
            @RequestParam(defaultValue = "1") int page) {
        Column column = Coded.parse(Column.class, code);
        BoardFilter filter = BoardFilter.parse(project, tag, turn);
        Paged<Board.Tile> tiles = Paged.read(
                BoardPage.address(BoardPage.PATH + "/" + code, filter),
                page,
                (limit, offset) -> board.column(column, filter, limit, offset));
        return pages.show("board/column", new ColumnPage(column, tiles.map(this::view)));
    }

    private CardView view(Board.Tile tile) {
        return new CardView(
                tile.card(), tile.vitals(), moves.openTo(tile.card()).keySet());
    }
}
