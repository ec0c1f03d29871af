@import dev.sagan.knowledge.Bearing
@import dev.sagan.knowledge.BeliefPart
@import dev.sagan.knowledge.BeliefUpdate
@import dev.sagan.platform.Texts
@import dev.sagan.web.markup.MathProse
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import dev.sagan.web.result.ResultTitle
@param Frame frame
@param BeliefUpdate update
@param int later
@param String note
!{var belief = update.belief(); var implied = update.implied(); var result = update.result(); var report = update.report();}
!{var action = belief.href() + "/updates/" + result.id(); var kill = belief.content().part(BeliefPart.KILL_CRITERIA);}
<section class="panel turn" id="updates">
  <header>
    <h2>@template.part.state(State.yourTurn(Icon.TURN, "Update this belief?"))</h2>
    <p>You accepted the result of #${update.experiment().number()}: <a href="${result.href()}">${ResultTitle.of(result.text().title()).claim()}</a></p>
  </header>
  @if(report != null && !report.findings().isEmpty())@template.part.verdicts(report)@endif
  <dl class="facts">
    @if(kill != null)<dt>Kill criteria</dt><dd class="prose">${MathProse.linked(kill)}</dd>@endif
    <dt>Proposal</dt>
    <dd>${implied.why()} <b>${update.change()}</b></dd>
  </dl>
  <%-- A new id for each proposal, so that a live update cannot leave the last one's choices in the next one's form. --%>
  <form class="form" id="update-${result.id().toString()}-${belief.version()}" method="post" action="${action}/confirm">
    @template.part.csrf(frame)
    <input type="hidden" name="version" value="${belief.version()}">
    <div class="pair">
      <div class="control">
        <label for="field-bearing">The result is</label>
        <select class="field" id="field-bearing" name="bearing">
          @for(var bearing : Bearing.values())
            <option value="${bearing.name()}" selected="${bearing == implied.bearing()}">${bearing.heading()}</option>
          @endfor
        </select>
      </div>
      @template.knowledge.standing(implied.status().name(), implied.confidence().name())
    </div>
    @template.part.input(label = "Note", name = "note", value = note,
        hint = "The proposal supposes that the main prediction is what the belief expects. If it is not, change the choices.")
    <div class="buttons">
      <button class="btn primary">Confirm update</button>
      <button class="btn" formaction="${action}/dismiss">Leave it as it is</button>
      @if(later > 0)<small>Next: ${Texts.count(later, "more result")}.</small>@endif
    </div>
  </form>
</section>
