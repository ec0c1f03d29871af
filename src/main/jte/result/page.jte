@import dev.sagan.deliveries.Delivery
@import dev.sagan.literature.CitedPaper
@import dev.sagan.timeline.Entity
@import dev.sagan.timeline.EntityKind
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.knowledge.Connections
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.result.BoundHtml
@import dev.sagan.web.result.ResultPage
@import dev.sagan.web.result.ResultTitle
@import dev.sagan.workflow.OwnerMove
@import dev.sagan.writeups.Part
@import java.util.List
@param Frame frame
@param ResultPage page
@param Connections connections
@param String refusal = null
@param List<Delivery> deliveries = List.of()
@param DiscussionForm typed = DiscussionForm.EMPTY
@param List<CitedPaper> cited = List.of()
!{var result = page.result(); var experiment = page.experiment(); var title = ResultTitle.of(result.text().title()).claim();}
@template.layout.app(frame = frame, title = title, area = Area.RESULTS, live = page.live(), content = @`
  <header class="topbar">
    @template.part.crumbs(parent = "Results", href = "/clean-results",
        current = experiment == null ? "Result" : "#" + experiment.number())
    <span class="push" id="status" role="status">
      @template.part.state(page.state())
    </span>
    @template.ideation.start(frame, new Entity(EntityKind.CLEAN_RESULT, result.id()))
    <a class="btn" href="${result.href()}/edit">Edit</a>
    <a class="btn" href="/share/clean_result/${result.id().toString()}">Share</a>
    <a class="btn" href="/api/clean-results/${result.id().toString()}/export.html" download>Export</a>
    @if(page.may(OwnerMove.DONE_REVIEWING))
      <div class="buttons verdict" id="reviewing">
        <a class="btn" href="#comments">Comment or follow up</a>
        <button class="btn primary" form="comment-box" name="action" value="DONE">Done reviewing</button>
      </div>
    @endif
    @if(page.may(OwnerMove.PROMOTE))
      <form class="buttons verdict" id="promote" method="post" action="${result.href()}">
        @template.part.csrf(frame)
        <input type="hidden" name="version" value="${page.versions().size()}">
        <button class="btn" name="useful" value="false">Not useful</button>
        <button class="btn primary" name="useful" value="true" disabled="${result.retraction() != null}">Accept as useful</button>
      </form>
    @endif
  </header>
  <article class="article ${result.retraction() == null ? "" : "is-retracted"}">
    @template.part.refusal(refusal)
    @template.result.retracted(result)
    @template.result.flags(page.flags(), frame)
    @for(var belief : connections.updated())
      <div class="panel row turn belief-waits">
        <p>This result bears on ${belief.marker()}: ${belief.title()}</p>
        <a class="btn turn" href="${belief.href()}#updates">Review update</a>
      </div>
    @endfor
    @for(var delivery : deliveries)@template.delivery.offers(frame, delivery)@endfor
    <header>
      <h1>
        ${BoundHtml.inline(result.text(), Part.TITLE)}
        @if(result.text().confidence() != null)<span>(${result.text().confidence()} confidence)</span>@endif
      </h1>
      <p class="meta">
        @template.part.time(result.createdAt(), "moment")
        @if(page.versions().size() > 1)<a href="${result.href()}/versions/${page.versions().size()}">Version ${page.versions().size()}</a>@endif
        @if(experiment != null)<a href="${experiment.href()}">Experiment #${experiment.number()}</a>@endif
        @if(result.source().agentRunId() != null)<a href="/agent/${result.source().agentRunId().toString()}">Drafted by an agent</a>@endif
        <span>${BoundHtml.inline(result.text(), Part.CLAIM)}</span>
      </p>
      @if(!page.cautions().isEmpty())
        <div class="caution" id="cautions">@template.part.cautions("The reviewers did not all pass this", page.cautions())</div>
      @endif
      @if(page.editedByHand())
        <p class="caution">@template.part.state(State.notice(Icon.WARN, "Edited by hand. Underlined numbers are from stored output."))</p>
      @endif
      @template.result.waivers(page.check())
      @if(page.replacedEdit().isPresent())
        <div class="caution buttons" id="replaced-edit">
          @template.part.state(State.notice(Icon.WARN, "An agent rewrote the text that you had edited."))
          @template.result.restore(frame, page.replacedEdit().get(), "Restore my version")
        </div>
      @endif
      @if(page.setback() != null && (page.may(OwnerMove.PROMOTE) || page.may(OwnerMove.DONE_REVIEWING)))
        <p class="caution" id="setback">@template.part.state(State.notice(Icon.WARN, page.setback()))</p>
      @endif
      @if(page.activity() != null && !page.activity().detail().isEmpty())
        <p class="caution" id="activity">@template.part.state(State.plain(Icon.RUN, page.activity().detail() + "."))</p>
      @endif
    </header>
    @template.result.blockers(frame, result, page.check())
    @template.library.cited(cited)
    @template.result.sources(result.text())
    @template.result.body(page.body())
    <div id="evidence">
      @template.result.findings(page)
      @template.result.run(frame, page.facts())
      @template.result.versions(page)
      @template.knowledge.links(frame, connections)
      @if(result.retraction() == null)
        <p class="buttons caution" id="retract">
          <a class="btn" href="${result.href()}/retraction">Retract…</a><small>If it turns out to be wrong. What cites it is flagged.</small>
        </p>
      @endif
    </div>
    @template.discussion.comments(frame.csrfToken(), page.discussion(), typed, page.may(OwnerMove.IMPROVE))
    @if(page.may(OwnerMove.REOPEN_REVIEW))
      <div class="buttons" id="reopening">
        @template.experiment.moveButton(frame = frame, experiment = experiment, move = OwnerMove.REOPEN_REVIEW, next = result.href())
        <small>To have it improved again, or to queue follow-ups.</small>
      </div>
    @endif
    @template.discussion.followUps(frame, page.discussion(), typed, result.href())
  </article>
`)
