@import dev.sagan.web.knowledge.BeliefsPage
@import dev.sagan.web.knowledge.KnowledgeWords
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param BeliefsPage page
@template.layout.app(frame = frame, title = "Beliefs", area = Area.BELIEFS, live = page.rows().live(), content = @`
  <header class="topbar">
    <h1>Beliefs</h1>
    <a class="btn push" href="${page.newHref()}">@template.part.icon(Icon.PLUS)New belief</a>
  </header>
  <div class="page knowledge">
    @template.knowledge.tabs(false, page.proposedLinks())
    <div class="buttons">
      <nav class="switch" aria-label="Status">
        @for(var shelf : BeliefsPage.Shelf.values())
          <a href="${shelf.href(page.project())}" aria-current="${shelf == page.shelf() ? "true" : null}">${Formats.words(shelf.code())}</a>
        @endfor
      </nav>
      @if(page.project() != null)<span class="muted">In ${page.project().title()}. <a href="${page.shelf().href(null)}">Show all projects</a></span>@endif
    </div>
    @if(page.rows().items().isEmpty())
      <div class="empty" id="empty">
        <h2>${page.shelf() == BeliefsPage.Shelf.OPEN ? "No open beliefs" : "None here"}</h2>
        <p>A belief is a claim that you work from, with what would make you give it up. Name it on an experiment, and its result proposes an update.</p>
      </div>
    @else
      <table class="table flowing" id="beliefs">
        <thead>
          <tr>
            <th scope="col">Belief</th><th scope="col">Status</th><th scope="col">Confidence</th><th scope="col">Evidence</th>
            <th scope="col" class="num">Updated</th>
          </tr>
        </thead>
        <tbody>
          @for(var row : page.rows().items())
            !{var belief = row.belief(); var content = belief.content(); var tally = row.evidence();}
            <tr id="belief-${belief.number()}">
              <th scope="row">
                <span class="id">${belief.marker()}</span><a href="${belief.href()}">${belief.title()}</a>
                <span class="meta">
                  @if(row.updateWaits())@template.part.state(State.yourTurn(Icon.TURN, "An update waits"))@endif
                  @if(row.flagged())@template.part.state(State.notice(Icon.WARN, "Rests on a retracted result"))@endif
                  @if(row.project() != null)<span>${row.project().title()}</span>@endif
                  @if(content.topic() != null)<span>${content.topic()}</span>@endif
                </span>
              </th>
              <td>@template.part.state(KnowledgeWords.state(belief.status()))</td>
              <td class="nowrap">${KnowledgeWords.confidence(content.confidence())}<span class="phone"> confidence</span></td>
              <td class="nowrap muted">@if(tally.inFavour() + tally.against() > 0)${tally.inFavour()} for, ${tally.against()} against@endif</td>
              <td class="num">@template.part.time(belief.updatedAt())</td>
            </tr>
          @endfor
        </tbody>
      </table>
    @endif
    @template.part.pager(page.rows())
  </div>
`)
