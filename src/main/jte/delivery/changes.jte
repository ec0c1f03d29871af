@import dev.sagan.deliveries.Delivery
@import dev.sagan.platform.Texts
@import dev.sagan.web.experiment.Diff
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Delivery delivery
@param Diff diff = null
!{var branch = delivery.branch(); var push = delivery.push(); var merge = delivery.merge();}
@if(branch != null)
  <section id="changes">
    <header class="head">
      <h2>Changes</h2><span class="muted">${Texts.count(branch.changedFiles().size(), "file")}</span>
      @if(diff == null)<a class="push" href="${delivery.href()}">Read the diff</a>@endif
    </header>
    <div class="form">
      <dl class="facts">
        <dt>Branch</dt><dd><code>${branch.name()}</code> at <code>${Texts.shortHash(branch.commit())}</code></dd>
        <dt>Check</dt>
        <dd>
          @if(branch.checkCommand() == null)None was run: the project has no check command.
          @else Sagan ran <code>${branch.checkCommand()}</code>, and it passed.@endif
        </dd>
        @if(push != null)
          <dt>Push</dt>
          <dd>${switch (push.state()) {
            case PENDING -> "On its way to";
            case PUSHED -> "Pushed to";
            case FAILED -> "Could not be pushed to";
          }} ${push.remote()}</dd>
        @endif
        @if(merge != null && !delivery.offersMerge())
          <dt>Merge</dt>
          <dd>
            @if(merge.commit() == null)Declined
            @else Merged into ${merge.into()} as <code>${Texts.shortHash(merge.commit())}</code>@endif
          </dd>
        @endif
      </dl>
      @if(merge == null && branch.warning().isPresent())
        <p id="instructions-changed">@template.part.state(State.notice(Icon.WARN, branch.warning().get()))</p>
      @endif
      @if(diff != null && !diff.lines().isEmpty())@template.part.diff(diff)@endif
    </div>
  </section>
@endif
