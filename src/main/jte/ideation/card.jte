@import dev.sagan.ideation.IdeaCard
@import dev.sagan.ideation.IdeaSession
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.ideation.IdeaCardPage
@import dev.sagan.web.ideation.SessionPage
@import dev.sagan.web.knowledge.Connections
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@param Frame frame
@param IdeaCardPage page
@param Connections connections
@param String refusal = null
!{var card = page.card(); var form = page.form(); var noAgent = page.agentProblem() != null;}
@template.layout.app(frame = frame, title = card.text().title(), area = Area.IDEATION, live = new Live(card.href(), card.id(), null), content = @`
  <header class="topbar">@template.part.crumbs("Session", IdeaSession.hrefOf(card.sessionId()), "Idea card")</header>
  <div class="page narrow ideation">
    <header>
      <h1>${card.text().title()}</h1>
      <p class="meta">
        @if(page.filedAs() != null)
          <span>@template.part.state(State.plain(Icon.OK, "Filed as")) <a href="${page.filedAs().href()}">${page.filedAs().marker()}</a></span>
        @elseif(card.state() == IdeaCard.State.ARCHIVED)
          @template.part.state(State.plain(Icon.STOP, "Dismissed"))
        @endif
        <span>${SessionPage.origin(card)}</span>
        <span>From <a href="${page.source().href()}">${page.source().text()}</a></span>
      </p>
      @if(card.prompt() != null)<p class="meta" id="prompt">In answer to: ${card.prompt()}</p>@endif
    </header>
    @template.part.refusal(refusal)
    @template.library.cited(page.citedPapers())
    @if(page.filedAs() != null)
      <div class="prose">${Prose.linked(card.text().bodyMd())}</div>
    @else
      <form class="form" id="promote" method="post" action="${card.href()}">
        @template.part.csrf(frame)
        <%-- Enter presses a form's first button, which must file nothing. --%>
        <button name="action" value="SAVE" hidden>Save</button>
        @template.part.input(label = "Title", name = "title", value = form.title(), required = true)
        @template.part.textArea(label = "Details", name = "body", value = form.body(), rows = 6)
        <div class="pair">
          @template.part.projectChoice(page.projects(), form.project(), "No project yet")
          <div class="control">
            <label for="field-belief">The belief that it tests</label>
            <select class="field" id="field-belief" name="belief">
              <option value="">None</option>
              @for(var belief : page.beliefs())
                <option value="${belief.id().toString()}" selected="${belief.id().equals(form.belief())}">${belief.marker()} ${belief.title()}</option>
              @endfor
            </select>
          </div>
        </div>
        <div class="buttons">
          <button class="btn solid" name="action" value="EXPERIMENT">File as an experiment</button>
          <button class="btn" name="action" value="START" disabled="${noAgent}" title="${page.agentProblem()}">File and start</button>
          <button class="btn" name="action" value="TASK">File as a task</button>
          <button class="btn quiet" name="action" value="SAVE">Only save</button>
        </div>
        <div id="like-this" data-keep aria-live="polite" hx-post="/search/similar" hx-params="_csrf,title,body" hx-sync="this:replace"
             hx-trigger="load, input from:#field-title delay:400ms, input from:#field-body delay:800ms"></div>
      </form>
    @endif
    @template.knowledge.links(frame, connections)
    @template.discussion.comments(frame.csrfToken(), page.discussion())
  </div>
`)
