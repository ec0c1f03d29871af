@import dev.sagan.board.Columns
@import dev.sagan.platform.Texts
@import dev.sagan.web.board.BoardPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@param Frame frame
@param BoardPage page
@template.layout.app(frame = frame, title = "Pipeline", area = Area.PIPELINE, live = Live.onAnyChange(page.href()), content = @`
  <script type="module" src="/static/board.js"></script>
  <header class="topbar">
    <h1>Pipeline</h1><span class="muted wide">${Texts.count(page.total(), "card")}. A move never approves a plan.</span>
    @template.board.filters(page)
    <a class="btn" href="/ideas/new">@template.part.icon(Icon.PLUS)New idea</a>
  </header>
  @if(page.total() == 0 && page.isFiltered())
    <div class="empty" id="empty"><h2>No card matches</h2><p><a href="/pipeline">Show all cards</a></p></div>
  @elseif(page.total() == 0)
    <div class="empty" id="empty">
      <h2>No experiments yet</h2>
      <p><a href="/ideas/new">File an idea</a> or <a href="/plans/new">run a plan</a>, and follow it here from stage to stage.</p>
    </div>
  @else
    <div class="board" id="board" role="region" aria-label="Board" tabindex="0" data-csrf="${frame.csrfToken()}">
      @for(var lane : page.lanes())
        !{var column = lane.column();}
        <section class="column ${lane.total() == 0 ? "vacant" : ""}" id="column-${column.code()}">
          <h2>${Columns.title(column)} <span class="id">${lane.total()}</span></h2>
          <ul data-stage="${column.code()}" data-ordered="${String.valueOf(!Columns.isClosed(column))}">
            @for(var card : lane.cards())@template.board.card(card)@endfor
          </ul>
          @if(lane.total() > lane.cards().size())<a href="${page.href(column)}">See all ${lane.total()}</a>@endif
        </section>
      @endfor
    </div>
  @endif
`)
