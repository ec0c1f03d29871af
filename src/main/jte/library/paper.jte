@import dev.sagan.literature.LitItem
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.knowledge.Connections
@import dev.sagan.web.library.PaperPage
@import dev.sagan.web.markup.MathProse
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@import dev.sagan.web.page.State
@param Frame frame
@param PaperPage page
@param Connections connections
!{var item = page.item(); var paper = item.reference(); var reasons = item.reasons(); var ranking = item.ranking();}
@template.layout.app(frame = frame, title = item.title(), area = Area.LIBRARY, live = Live.onAnyChange(item.href()), content = @`
  <header class="topbar">
    @template.part.crumbs("Library", "/library", Formats.words(paper.type().code()))
    <div class="buttons push">
      @template.ideation.start(frame, item.entity())
      <form class="buttons" id="moves" method="post" action="${item.href()}">
        @template.part.csrf(frame)
        @template.library.moves(item, "btn")
        @if(item.shelf() != LitItem.Shelf.DISMISSED)<button class="btn" name="move" value="DISMISS">Dismiss</button>@endif
        <a class="btn" href="${item.href()}/edit">Edit</a>
      </form>
    </div>
  </header>
  <div class="page split paper">
    <div class="stack" id="story">
      <p class="saved" id="known" role="status" tabindex="-1">@template.part.state(State.notice(Icon.OK, "The library already had this"))</p>
      <header id="heading">
        <h1>${item.title()}</h1>
        @if(!paper.authors().isEmpty())<p class="authors">${page.authors()}</p>@endif
        <p class="meta">
          @if(paper.venue() != null)<span>${paper.venue()}</span>@endif
          @if(paper.releasedOn() != null)<span>${paper.releasedOn().toString()}</span>@elseif(paper.year() != null)<span>${paper.year()}</span>@endif
          @if(paper.arxivId() != null)<a href="${paper.arxivId().url()}" rel="noreferrer">${paper.arxivId().label()}</a>@endif
          @if(paper.doi() != null)<a href="${paper.doi().url()}" rel="noreferrer">${paper.doi().label()}</a>@endif
          @if(paper.url() != null)<a href="${paper.url().url()}" rel="noreferrer">${paper.url().host()}</a>@endif
          @if(paper.pdfLink().isPresent())<a href="${paper.pdfLink().get()}" rel="noreferrer">PDF</a>@endif
          <a href="/api/lit-items/${item.id().toString()}/export.bib">BibTeX</a>
        </p>
      </header>
      @if(!reasons.equals(LitItem.Reasons.NONE))
        <section class="panel" id="why">
          <dl class="facts">
            @if(reasons.summary() != null)<dt>In short</dt><dd>${reasons.summary()}</dd>@endif
            @if(reasons.relevance() != null)<dt>Why it matters</dt><dd>${reasons.relevance()}</dd>@endif
            @if(reasons.threat() != null)<dt>Threat</dt><dd>${reasons.threat()}</dd>@endif
            @if(ranking != null && !ranking.bearings().isEmpty())
              <dt>Bears on</dt>
              <dd>
                @for(var bearing : ranking.bearings())
                  <p><a href="${bearing.href()}">${bearing.title()}</a>@if(bearing.threatens()) <small>may be undercut</small>@endif</p>
                @endfor
              </dd>
            @endif
          </dl>
        </section>
      @endif
      @if(paper.abstractText() != null)
        <section id="abstract"><header class="head"><h2>Abstract</h2></header><p class="abstract">${MathProse.plain(paper.abstractText())}</p></section>
      @endif
      <form id="reading" method="post" action="${item.href()}">
        <header class="head"><h2>Reading</h2>@if(item.queuePosition() != null)<a href="/library?view=queue">In the queue</a>@endif</header>
        @template.part.csrf(frame)
        <div class="buttons">
          @for(var state : LitItem.ReadState.values())
            <button class="btn ${state == item.readState() ? "solid" : ""}" name="readState" value="${state.name()}"
                    aria-pressed="${String.valueOf(state == item.readState())}">${Formats.words(state.code())}</button>
          @endfor
        </div>
      </form>
      <section id="notes">
        <header class="head"><h2>Your notes</h2><a href="${item.href()}/edit#field-notes">${item.notesMd() == null ? "Write some" : "Change"}</a></header>
        @if(item.notesMd() != null)<div class="prose">${MathProse.linked(item.notesMd())}</div>@endif
      </section>
      @template.discussion.comments(frame.csrfToken(), page.discussion())
    </div>
    <div class="stack" id="aside">
      <dl class="facts" id="facts">
        <dt>${Formats.words(item.shelf().code())}</dt>
        <dd>@if(item.foundBy() != null)From ${item.foundBy()},@else Added@endif @template.part.time(item.createdAt())</dd>
        @if(ranking != null)
          <dt>Score</dt>
          <dd>
            ${ranking.score()} of 100,
            @if(ranking.agentRunId() == null)by its words alone@else<a href="/agent/${ranking.agentRunId().toString()}">by an agent</a>@endif
          </dd>
          @if(ranking.category() != null)<dt>Category</dt><dd>${Formats.words(ranking.category().code())}</dd>@endif
        @endif
        @if(!paper.tags().isEmpty())<dt>Tags</dt><dd>${String.join(", ", paper.tags())}</dd>@endif
      </dl>
      @template.knowledge.links(frame, connections)
    </div>
  </div>
`)
