@import dev.sagan.platform.Texts
@import dev.sagan.web.experiment.ExperimentPage
@import dev.sagan.web.experiment.Focus
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.State
@param ExperimentPage page
!{var outputs = page.work().outputs();}
@if(outputs.total() > 0)
  <section id="outputs">
    <header class="head">
      <h2>Outputs</h2><span class="muted">${Texts.count(outputs.total(), "stored file")}</span>
      @if(outputs.isCut())
        <a class="push" href="${page.href(page.focus().showing(Focus.Listing.OUTPUTS), "outputs")}">Show all ${outputs.total()}</a>
      @endif
    </header>
    <table class="table flowing">
      <thead>
        <tr>
          <th scope="col">File</th>
          <th scope="col">Status</th>
          <th scope="col" class="num">Size</th>
          <th scope="col" class="num">SHA-256</th>
        </tr>
      </thead>
      <tbody>
        @for(var output : outputs.items())
          !{var file = output.artifact();}
          <tr id="output-${file.id().toString()}">
            <th scope="row">
              <a class="file" href="/outputs/${file.id().toString()}">${file.path()}</a>
              <span class="muted">from ${output.madeBy()}</span>
            </th>
            <td>@template.part.state(State.of(file.status()))<small class="indented">${file.problem()}</small></td>
            <td class="num">${Formats.size(file.bytes())}</td>
            <td class="num"><code class="hash" title="${file.sha256()}">${file.sha256()}</code></td>
          </tr>
        @endfor
      </tbody>
    </table>
  </section>
@endif
