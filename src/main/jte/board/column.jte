@import dev.sagan.board.Columns
@import dev.sagan.web.board.ColumnPage
@import dev.sagan.web.board.MoveCardPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param ColumnPage page
!{var title = Columns.title(page.column());}
@template.layout.app(frame = frame, title = title, area = Area.PIPELINE, live = page.cards().live(), content = @`
  <header class="topbar">@template.part.crumbs("Pipeline", "/pipeline", title)</header>
  <div class="page">
    <h1>${title}</h1>
    @if(page.cards().items().isEmpty())<p class="muted">None here. The rest are on <a href="/pipeline">the board</a>.</p>@endif
    <ul class="rows column-rows">
      @for(var view : page.cards().items())
        <li id="${view.id()}">
          <h3><span class="id">${view.caption()}</span> <a href="${view.card().label().href()}">${view.title()}</a></h3>
          @template.part.state(view.state())
          <small>@template.part.time(view.card().since())</small>
          <a class="btn quiet" id="${view.id()}-move" href="${MoveCardPage.href(view.card())}" data-sheet
             aria-label="Move ${view.card().label().name()}">Move</a>
        </li>
      @endfor
    </ul>
    @template.part.pager(page.cards())
  </div>
`)
