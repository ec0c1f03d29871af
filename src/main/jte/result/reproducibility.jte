@import dev.sagan.web.page.Formats
@import dev.sagan.web.result.ResultPage
@param ResultPage page
!{var report = page.report();}
<details class="fold" id="reproducibility">
  <summary>Reproducibility <span class="muted">Commit, seal, commands, machine, files</span></summary>
  <dl class="facts">
    @if(report != null)
      !{var seal = report.seal();}
      <dt>Commit</dt><dd><code>${report.commit()}</code></dd>
      <dt>Seal</dt><dd><code>${seal.hash()}</code></dd>
      <dt>Plan</dt>
      <dd>
        <a href="${page.experiment().href()}/plans/${seal.planVersion()}">Version ${seal.planVersion()}</a>
        @if(seal.approvedAt() != null)<span class="muted">approved @template.part.time(seal.approvedAt(), "moment")</span>@endif
      </dd>
      @if(seal.plan().setupCommand() != null)<dt>Setup</dt><dd><code class="lines">${seal.plan().setupCommand()}</code></dd>@endif
      <dt>Commands</dt>
      <dd>
        @for(var job : report.jobs())<p><code class="lines">${job.launch().command()}</code><small>${job.describe()}</small></p>@endfor
      </dd>
      <dt>Machine</dt><dd>@for(var machine : page.machines())<p class="lines">${machine}</p>@endfor</dd>
      @template.part.links(report.run().links())
      @if(!seal.plan().inputs().isEmpty())
        <dt>Inputs</dt>
        <dd>
          @for(var input : seal.plan().inputs().entrySet())
            <p>${input.getKey()}<small><code>${input.getValue().sha256()}</code></small></p>
          @endfor
        </dd>
      @endif
    @endif
    <dt>Files</dt>
    <dd>
      @for(var file : page.files())
        <p>
          <a href="/api/artifacts/${file.id().toString()}/content" download>${file.path()}</a>
          <span class="muted">${Formats.size(file.bytes())}</span><small><code>${file.sha256()}</code></small>
        </p>
      @else
        <span class="muted">The plan declared no output.</span>
      @endfor
    </dd>
  </dl>
</details>
