@import dev.sagan.platform.Amounts
@import dev.sagan.platform.Texts
@import dev.sagan.evidence.Numbers
@import dev.sagan.results.Reproducibility
@import dev.sagan.web.page.Formats
@import java.time.Duration
@import static java.util.Objects.requireNonNullElse
@param Reproducibility.Block block
@param boolean linked
!{var compute = block.compute(); var code = block.code();}
<dl class="facts">
  <dt>Outputs</dt>
  <dd>
    @for(var file : block.outputs())
      <p>
        @if(linked)<a href="/api/artifacts/${file.artifactId().toString()}/content" download>${file.path()}</a>@else${file.path()}@endif
        <span class="muted">
          ${file.job()}, ${Formats.size(file.bytes())}@if(!file.predictions().isEmpty()), read by ${String.join(", ", file.predictions())}@endif
        </span>
        <small><code>${file.sha256()}</code></small>
      </p>
    @else
      n/a
    @endfor
  </dd>
  <dt>Inputs</dt>
  <dd>
    @for(var input : block.inputs())
      <p>
        ${input.source()}
        <span class="muted">${Formats.size(input.bytes())}@if(input.commit() != null), at commit ${input.commit()}@endif</span>
        <small><code>${input.sha256()}</code></small>
      </p>
    @else
      n/a
    @endfor
  </dd>
  @if(block.links().isEmpty())<dt>W&amp;B, Hub</dt><dd>n/a</dd>@else@template.part.links(block.links())@endif
  <dt>Compute</dt>
  <dd>
    @if(compute == null)
      n/a
    @else
      <p>
        ${Texts.duration(Duration.ofSeconds(compute.seconds()))} of job time, ${Numbers.format(compute.gpuHours())} GPU-hours.
        Machines ${Amounts.dollars(compute.machineUsd())}, APIs ${Amounts.dollars(compute.apiUsd())}.
      </p>
      @for(var setting : compute.settings())
        <p>
          ${setting.job()}@if(setting.jobs() > 1) × ${setting.jobs()}@endif on ${setting.backend()},
          ${Texts.duration(Duration.ofSeconds(setting.seconds()))}
          <small>
            GPU ${requireNonNullElse(setting.gpus(), "n/a")}; driver ${requireNonNullElse(setting.driver(), "n/a")};
            image ${requireNonNullElse(setting.image(), "n/a")}; system ${requireNonNullElse(setting.system(), "n/a")};
            machine ${setting.machines().isEmpty() ? "n/a" : Texts.cut(String.join(", ", setting.machines()), 400)}
          </small>
        </p>
        @if(!setting.packages().isEmpty())
          <details class="fold">
            <summary>
              Python ${setting.packages().get("python")} <span class="muted">${Texts.count(setting.packages().size() - 1L, "package")}</span>
            </summary>
            <small><code>${Formats.assignments(setting.packages())}</code></small>
          </details>
        @endif
      @endfor
    @endif
  </dd>
  @if(code == null)
    <dt>Code</dt><dd>n/a</dd>
  @else
    <dt>Commit</dt>
    <dd><code>${code.commit()}</code>@if(code.baseCommit() != null)<small>By an agent, on <code>${code.baseCommit()}</code></small>@endif</dd>
    <dt>Seal</dt>
    <dd>
      <code>${code.seal()}</code>
      <small>@if(linked)<a href="${code.planHref()}">Plan version ${code.planVersion()}</a>@else Plan version ${code.planVersion()}@endif</small>
    </dd>
    <dt>Setup</dt><dd>@if(code.setup() == null)n/a@else<code class="lines">${code.setup()}</code>@endif</dd>
    <dt>Commands</dt>
    <dd>
      @for(var job : code.commands())
        <p>
          <code class="lines">${job.command()}</code>
          <small>
            Job ${job.job()}; scripts ${job.scripts().isEmpty() ? "n/a" : String.join(", ", job.scripts())};
            configs ${job.configs().isEmpty() ? "n/a" : String.join(", ", job.configs())}
          </small>
          @for(var variable : job.variables().entrySet())
            <small><code>${variable.getKey()}: ${String.join(", ", variable.getValue())}</code></small>
          @endfor
        </p>
      @endfor
    </dd>
  @endif
</dl>
