@import dev.sagan.ideation.IdeaSession
@import dev.sagan.web.ideation.SessionPage
@import dev.sagan.web.ideation.SessionsPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@import dev.sagan.web.page.State
@import java.util.Locale
@param Frame frame
@param SessionPage page
@param String refusal = null
!{var session = page.session(); var active = session.status() == IdeaSession.Status.ACTIVE; var next = page.nextQuestion();}
!{var live = new Live(session.href(), session.id(), null);}
@template.layout.app(frame = frame, title = "Ideas: " + session.title(), area = Area.IDEATION, live = live, content = @`
  <header class="topbar">
    @template.part.crumbs("Ideation", "/ideation", "Session")
    <form class="buttons push" method="post" action="${session.href()}/status">
      @template.part.csrf(frame)
      <button class="btn" name="status" value="${active ? "ARCHIVED" : "ACTIVE"}">${active ? "Archive" : "Reopen"}</button>
    </form>
  </header>
  <div class="page ideation">
    <header>
      <h1>${session.title()}</h1>
      <p class="meta">
        <a href="${page.source().href()}">Open the ${SessionsPage.noun(session.source()).toLowerCase(Locale.ROOT)}</a>
        <span>Started @template.part.time(session.createdAt())</span>
        @if(!active)<span>Archived: its cards are off the board</span>@endif
      </p>
    </header>
    @template.part.refusal(refusal)
    <div class="halves">
      <div class="stack">
        <form class="form" id="deck" method="post" action="${session.href()}/cards">
          @template.part.csrf(frame)
          <fieldset class="control deck">
            <legend>Choose a question</legend>
            @for(var prompt : session.deck())
              <label class="tick">
                <input type="radio" name="prompt" value="${prompt.question()}" checked="${prompt.question().equals(next)}">
                <span><b>${prompt.angle()}.</b> ${prompt.question()}@if(page.isAnswered(prompt)) <small>Answered</small>@endif</span>
              </label>
            @endfor
            <label class="tick"><input type="radio" name="prompt" value="" checked="${next.isEmpty()}"><span><b>Something else.</b></span></label>
          </fieldset>
          @template.part.textArea(label = "Your idea", name = "answer", value = page.typed().answer(), rows = 4, required = true,
              hint = "The first line is the card's title.")
          <div class="buttons"><button class="btn solid" disabled="${!active}">Add the card</button></div>
        </form>
        <details class="fold" id="notes" open="${session.notesMd() != null}">
          <summary>Notes</summary>
          <form class="form" method="post" action="${session.href()}/notes">
            @template.part.csrf(frame)
            @template.part.textArea(label = "For you, and for the agent that suggests cards", name = "notes",
                value = session.notesMd() == null ? "" : session.notesMd(), rows = 4)
            <div class="buttons"><button class="btn">Save the notes</button></div>
          </form>
        </details>
      </div>
      <section id="cards">
        <form class="head" method="post" action="${session.href()}/suggest">
          <h2>Cards</h2>
          @template.part.csrf(frame)
          <button class="btn push" disabled="${!active || session.suggesting()}">Suggest cards</button>
        </form>
        <p class="muted" id="outcome" role="status">
          @if(session.suggesting())@template.part.state(State.plain(Icon.RUN, "An agent is thinking"))
          @elseif(session.outcome() != null)${session.outcome()}
          @elseif(page.cards().isEmpty())None yet. Answer a question, or ask for suggestions.@endif
        </p>
        <ul class="idea-cards">@for(var row : page.kept())@template.ideation.tile(frame, row)@endfor</ul>
        @if(!page.dismissed().isEmpty())
          <details class="fold" id="dismissed">
            <summary>${page.dismissed().size()} dismissed</summary>
            <ul class="idea-cards">@for(var row : page.dismissed())@template.ideation.tile(frame, row)@endfor</ul>
          </details>
        @endif
      </section>
    </div>
  </div>
`)
