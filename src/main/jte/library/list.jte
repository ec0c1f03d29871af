@import dev.sagan.literature.Library
@import dev.sagan.literature.LitItem
@import dev.sagan.web.library.LibraryPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param LibraryPage page
!{var query = page.query(); var papers = page.papers();}
@template.layout.app(frame = frame, title = "Library", area = Area.LIBRARY, live = papers.live(), content = @`
  <header class="topbar">
    <h1>Library</h1>
    <a class="btn push" href="/library/sources">Sources</a>
    <a class="btn" href="/library/add">@template.part.icon(Icon.PLUS)Add or import</a>
  </header>
  <div class="page library">
    <nav class="tabs" aria-label="Library">
      @for(var view : Library.View.values())
        <a href="/library?view=${view.code()}" aria-current="${view == query.view() ? "page" : null}">
          ${LibraryPage.label(view)}@if(page.counts().getOrDefault(view, 0) > 0) <span class="muted">${page.counts().get(view)}</span>@endif
        </a>
      @endfor
    </nav>
    @if(!page.failing().isEmpty())
      <div class="caution" id="failed-sources" role="status">
        @template.part.state(State.notice(Icon.WARN, "Papers may be missing"))
        @for(var source : page.failing())
          <small class="indented"><a href="/library/sources">${source.name()}</a> failed. ${source.latest().words()}</small>
        @endfor
      </div>
    @endif
    @if(!papers.items().isEmpty() || page.isNarrowed())
      <form class="narrowing" id="narrowing" method="get" action="/library">
        <input type="hidden" name="view" value="${query.view().code()}">
        <input class="field" type="search" name="q" value="${query.words()}" placeholder="Title or author" aria-label="Title, author or tag">
        @if(query.view() != Library.View.SUGGESTED)
          <select class="field" name="readState" aria-label="Reading state">
            <option value="">Any state</option>
            @for(var state : LitItem.ReadState.values())
              <option value="${state.code()}" selected="${state == query.readState()}">${Formats.words(state.code())}</option>
            @endfor
          </select>
        @endif
        <button class="btn">Find</button>
        <a class="btn quiet push" href="${page.exportHref()}" download>Export BibTeX</a>
      </form>
    @endif
    @if(papers.items().isEmpty())
      <div class="empty" id="empty"><h2>Nothing here</h2><p>${page.whyEmpty()}</p></div>
    @else
      <ol class="papers" id="papers">
        @for(var item : papers.items())
          !{var paper = item.reference(); var reasons = item.reasons();}
          <li id="paper-${item.id().toString()}">
            <span class="score">@if(item.ranking() != null)<span class="sr">Score </span>${item.ranking().score()}@endif</span>
            <div>
              <h2><a href="${item.href()}">${item.title()}</a></h2>
              <p class="meta">
                @if(page.isNew(item))<b>New</b>@endif
                @if(!paper.byline().isEmpty())<span>${paper.byline()}</span>@endif
                @if(paper.venue() != null)<span>${paper.venue()}</span>@elseif(item.foundBy() != null)<span>${item.foundBy()}</span>@endif
                @if(item.readState() != LitItem.ReadState.UNREAD)<span>${Formats.words(item.readState().code())}</span>@endif
              </p>
              @if(reasons.relevance() != null)<p class="why">${reasons.relevance()}</p>@endif
              @if(reasons.threat() != null)<p class="why threat">@template.part.icon(Icon.WARN)<span>${reasons.threat()}</span></p>@endif
            </div>
            <form class="buttons" method="post" action="${item.href()}" data-in-place>
              @template.part.csrf(frame)
              <input type="hidden" name="next" value="${papers.href(papers.number())}">
              @if(query.view() == Library.View.QUEUE)
                @if(item != papers.items().getFirst())<button class="btn quiet" name="move" value="UP">Move up</button>@endif
                <button class="btn quiet" name="readState" value="READ">Mark read</button>
              @endif
              @template.library.moves(item, "btn quiet")
              @if(item.shelf() == LitItem.Shelf.SUGGESTED)<button class="btn quiet" name="move" value="DISMISS">Dismiss</button>@endif
            </form>
          </li>
        @endfor
      </ol>
    @endif
    @if(papers.number() > 1 || papers.hasOlder())
      <nav class="buttons" aria-label="Pages">
        @if(papers.number() > 1)<a class="btn" href="${papers.href(papers.number() - 1)}">Previous</a>@endif
        @if(papers.hasOlder())<a class="btn" href="${papers.href(papers.number() + 1)}">Next</a>@endif
      </nav>
    @endif
  </div>
`)
