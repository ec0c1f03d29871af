@import dev.sagan.web.overview.BoardPage
@import dev.sagan.web.overview.ColumnPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param ColumnPage page
!{var title = BoardPage.title(page.column());}
@template.layout.app(frame = frame, title = title, area = Area.PIPELINE, live = page.experiments().live(), content = @`
  <header class="topbar">@template.part.crumbs("Pipeline", "/pipeline", title)</header>
  <div class="page">
    <h1>${title}</h1>
    @if(page.experiments().items().isEmpty())<p class="muted">None here. The rest are on <a href="/pipeline">the board</a>.</p>@endif
    @template.overview.experiments(page.experiments().items())
    @template.part.pager(page.experiments())
  </div>
`)
