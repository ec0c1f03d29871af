@import dev.sagan.knowledge.Bearing
@import dev.sagan.web.knowledge.BeliefPage
@import dev.sagan.web.knowledge.KnowledgeWords
@import dev.sagan.web.knowledge.NewLinkPage
@import dev.sagan.web.markup.MathProse
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.State
@param Frame frame
@param BeliefPage page
@param Bearing bearing
!{var pieces = page.evidence(bearing); var notes = page.notes(bearing);}
@if(bearing != Bearing.NEITHER || !pieces.isEmpty())
  <section id="evidence-${bearing.code()}">
    <header class="head">
      <h2>${bearing.heading()}</h2>
      @if(pieces.isEmpty() && notes == null)<span class="muted">None yet</span>@endif
      <a class="push" href="${NewLinkPage.hrefForEvidence(page.belief(), bearing)}">Add<span class="sr">: ${bearing.heading()}</span></a>
    </header>
    @if(notes != null)<div class="prose">${MathProse.linked(notes)}</div>@endif
    @for(var one : pieces)
      !{var link = one.piece().link(); var chain = one.piece().chain(); var id = "evidence-" + link.id();}
      <article class="piece" id="${id}">
        <header>
          <div>
            <h3><a href="${one.label().href()}">${KnowledgeWords.title(one.label())}</a></h3>
            <p class="meta">
              <span>${KnowledgeWords.kindAndMarker(one.label())}</span>
              @if(chain != null)@template.part.state(State.of(chain.result().status()))@endif
              @if(link.type() != bearing.linkType())<span>It ${link.type().forward()} the belief</span>@endif
              @if(link.note() != null)<span class="lines">${link.note()}</span>@endif
            </p>
          </div>
          @template.knowledge.remove(frame, page.belief().entity(), link, one.label().title())
        </header>
        @if(chain != null)@template.knowledge.chain(chain, id)@endif
      </article>
    @endfor
  </section>
@endif
