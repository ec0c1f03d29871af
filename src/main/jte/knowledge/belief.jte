@import dev.sagan.knowledge.Bearing
@import dev.sagan.knowledge.BeliefPart
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.knowledge.BeliefPage
@import dev.sagan.web.knowledge.KnowledgeWords
@import dev.sagan.web.markup.MathProse
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import java.util.List
@param Frame frame
@param BeliefPage page
@param String refusal = null
@param String note = ""
!{var belief = page.belief(); var content = belief.content(); var claim = content.part(BeliefPart.CURRENT_BELIEF);}
@template.layout.app(frame = frame, title = belief.marker() + " " + belief.title(), area = Area.BELIEFS, live = page.live(), content = @`
  <header class="topbar">
    @template.part.crumbs("Beliefs", "/beliefs", belief.marker())
    <div class="buttons push">
      @template.ideation.start(frame, belief.entity())
      <a class="btn" href="/ideas/new?belief=${belief.id().toString()}">Test it</a>
      <a class="btn" href="${belief.href()}/edit">Edit</a>
      <a class="btn" href="/share/belief/${belief.id().toString()}">Share</a>
    </div>
  </header>
  <div class="page split">
    <div class="stack" id="story">
      <header id="heading">
        <h1>${belief.title()}</h1>
        <p class="meta">
          <span id="status" role="status">@template.part.state(KnowledgeWords.state(belief.status()))</span>
          <span id="confidence">${KnowledgeWords.confidence(content.confidence())} confidence</span>
          @if(page.project() != null)<a href="${page.project().href()}">${page.project().title()}</a>@endif
          @if(content.topic() != null)<span>${content.topic()}</span>@endif
          @if(content.isPublic())<span>May be shown in public</span>@endif
        </p>
      </header>
      @template.part.refusal(refusal)
      @template.result.flags(page.flags(), frame)
      @if(claim != null)<div class="prose" id="claim">${MathProse.linked(claim)}</div>@endif
      @if(!page.updates().isEmpty())@template.knowledge.update(frame, page.updates().getFirst(), page.updates().size() - 1, note)@endif
      <dl class="facts" id="terms">
        @for(var part : List.of(BeliefPart.KILL_CRITERIA, BeliefPart.NEXT_TEST))
          <dt>${part.heading()}</dt>
          <dd class="prose">@if(content.part(part) == null)<span class="muted">Not written yet</span>@else${MathProse.linked(content.part(part))}@endif</dd>
        @endfor
        @for(var part : page.written(BeliefPart.MOTIVATION, BeliefPart.EPISTEMIC_STATUS, BeliefPart.DENSE_DESCRIPTION))
          <dt>${part.heading()}</dt><dd class="prose">${MathProse.linked(content.part(part))}</dd>
        @endfor
      </dl>
      @for(var bearing : Bearing.values())@template.knowledge.evidence(frame, page, bearing)@endfor
      @template.discussion.comments(frame.csrfToken(), page.discussion())
    </div>
    <div class="stack" id="aside">
      <section id="tests">
        <header class="head"><h2>Tested by</h2>@if(page.tests().isEmpty())<span class="muted">No experiment yet</span>@endif</header>
        <ul class="rows compact">
          @for(var experiment : page.tests())
            <li>
              <h3><span class="id">#${experiment.number()}</span><a href="${experiment.href()}">${experiment.title()}</a></h3>
              @template.part.state(State.of(experiment))
            </li>
          @endfor
        </ul>
      </section>
      @if(!page.papers().isEmpty())
        <section id="papers">
          <header class="head"><h2>Papers</h2><span class="muted">Ranked as close to it</span></header>
          <ul class="rows compact">
            @for(var paper : page.papers())
              <li>
                <h3><a href="${paper.href()}">${paper.title()}</a></h3>
                @if(page.mayBeUndercutBy(paper))@template.part.state(State.notice(Icon.WARN, "May undercut it"))@endif
              </li>
            @endfor
          </ul>
        </section>
      @endif
      @template.knowledge.links(frame, page.connections())
      @template.knowledge.history(frame, page)
    </div>
  </div>
`)
