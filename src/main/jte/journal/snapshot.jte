@import dev.sagan.journal.Snapshot
@import dev.sagan.journal.Snapshots
@import dev.sagan.web.journal.DayPage
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param DayPage page
@param DayPage.Form typed
@param String refusal
!{var snapshot = page.snapshot();}
<section class="panel" id="snapshot">
  <h2>Snapshot</h2>
  @template.part.refusal(refusal)
  @if(snapshot == null)
    <p class="muted">One question, then one short result, drafted from this day's log and your answer alone.</p>
  @elseif(snapshot.status().isWorking())
    !{var doing = snapshot.question() == null ? "An agent is reading the log…" : "An agent is drafting…";}
    <p role="status">
      @template.part.state(State.plain(Icon.RUN, doing))
    </p>
  @elseif(snapshot.status() == Snapshot.Status.SAVED && typed.action() != DayPage.Action.SAVE)
    <p>@template.part.state(State.plain(Icon.OK, "Saved in the log, as a result"))</p>
  @elseif(snapshot.draftMd() == null || typed.action() == DayPage.Action.ANSWER)
    <form class="note" id="snapshot-answer" method="post" action="${page.href()}">
      @template.part.csrf(frame)
      <label for="answer">${snapshot.question()}</label>
      <textarea class="field" id="answer" name="text" rows="4" required maxlength="${Snapshots.LONGEST_ANSWER}">
${typed.textOf(DayPage.Action.ANSWER, snapshot.answer())}</textarea>
      <div class="buttons"><button class="btn solid" name="action" value="ANSWER">Draft it</button></div>
    </form>
  @else
    <form class="note" id="snapshot-draft" method="post" action="${page.href()}">
      @template.part.csrf(frame)
      <label for="draft">The draft, for you to edit</label>
      <textarea class="field" id="draft" name="text" rows="12" required>
${typed.textOf(DayPage.Action.SAVE, snapshot.draftMd())}</textarea>
      <small>${snapshot.note() == null ? "Drafted by an agent." : "Drafted from the log alone. " + snapshot.note()}</small>
      <div class="buttons"><button class="btn solid" name="action" value="SAVE">Save in the log</button></div>
    </form>
  @endif
  @if(snapshot == null || !snapshot.status().isWorking())
    <form class="buttons" id="snapshot-ask" method="post" action="${page.href()}">
      @template.part.csrf(frame)
      <button class="btn" name="action" value="ASK" disabled="${page.entries().isEmpty()}">${snapshot == null ? "Ask me" : "Start over"}</button>
      @if(page.entries().isEmpty())<small>Log something first.</small>@endif
    </form>
  @endif
</section>
