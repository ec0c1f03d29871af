@import dev.sagan.web.page.Frame
@import dev.sagan.web.search.SearchPage
@param Frame frame
@param SearchPage page
@template.layout.app(frame = frame, title = "Search", area = null, content = @`
  <header class="topbar"><h1>Search</h1></header>
  <form class="page narrow form" action="/search" role="search">
    <input class="field" type="search" name="q" value="${page.query()}" aria-label="Title or number" placeholder="Title or number" autofocus>
    <div class="choices">@template.search.choices(page)</div>
    @if(page.commands().isEmpty() && page.records().isEmpty())<p class="muted">No title or number has all of these words.</p>@endif
  </form>
`)
