package dev.sagan.web.search;

import dev.sagan.search.Search;
import dev.sagan.web.page.Pages;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
class SearchController {
    private static final int MOST_IN_BOX = 12;
    private static final int MOST_ON_PAGE = 100;

    private final Pages pages;
    private final Search search;

    SearchController(Pages pages, Search search) {
        this.pages = pages;
        this.search = search;
    }

    @GetMapping("/search")
    ModelAndView page(@RequestParam(name = "q", defaultValue = "") String query) {
        return pages.show("search/page", find(query, MOST_ON_PAGE));
    }

    /** Only the list, for the box that asks at every keystroke. */
    @GetMapping("/search/choices")
    ModelAndView choices(@RequestParam(name = "q", defaultValue = "") String query) {
        return new ModelAndView("search/choices", Map.of("page", find(query, MOST_IN_BOX)));
    }

    private SearchPage find(String query, int limit) {
        return new SearchPage(
                query,
                Commands.matching(query),
                search
                        .find(query, dev.sagan.search.Filter.NONE, dev.sagan.search.Reader.OWNER, limit, 0)
                        .hits()
                        .stream()
                        .map(Choice::of)
                        .toList());
    }
}
