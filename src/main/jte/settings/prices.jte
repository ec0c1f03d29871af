@import dev.sagan.platform.Amounts
@import dev.sagan.spend.ModelPrices
@import dev.sagan.web.page.Frame
@import dev.sagan.web.settings.PricesPage
@import dev.sagan.web.settings.SettingsTab
@param Frame frame
@param PricesPage page
@param String refusal = null
!{var form = page.form();}
@template.settings.frame(frame = frame, tab = SettingsTab.PRICES, content = @`
  <form class="form" method="post" action="/settings/prices">
    <p class="muted">
      Agents' tokens are counted at these prices, in dollars for a million. A model that is not listed counts at
      ${Amounts.dollars(ModelPrices.ASSUMED.inputUsd())} in and ${Amounts.dollars(ModelPrices.ASSUMED.outputUsd())} out.
    </p>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    <div class="pair">
      @template.part.input(label = "Model", name = "model", value = form.model(), required = true,
          hint = "Its name, or a part that several names share.")
      @template.part.input(label = "Input", name = "input", value = form.input(), required = true)
    </div>
    <div class="pair">
      @template.part.input(label = "Cached input", name = "cached", value = form.cached(), hint = "If empty, as other input.")
      @template.part.input(label = "Output", name = "output", value = form.output(), required = true)
    </div>
    <div class="buttons"><button class="btn solid">Set price</button></div>
  </form>
  <table class="table" id="prices">
    <thead>
      <tr>
        <th scope="col">Model</th>
        <th scope="col" class="num">Input</th>
        <th scope="col" class="num">Cached</th>
        <th scope="col" class="num">Output</th>
      </tr>
    </thead>
    <tbody>
      @for(var price : page.prices())
        <tr>
          <th scope="row">
            ${price.model()}
            @if(!price.builtIn())
              <form class="inline" method="post" action="/settings/prices/remove">
                @template.part.csrf(frame)
                <button class="btn quiet" name="model" value="${price.model()}">Remove yours</button>
              </form>
            @endif
          </th>
          <td class="num" data-label="Input">${PricesPage.dollars(price.inputUsd())}</td>
          <td class="num" data-label="Cached">${PricesPage.dollars(price.cachedInputUsd())}</td>
          <td class="num" data-label="Output">${PricesPage.dollars(price.outputUsd())}</td>
        </tr>
      @endfor
    </tbody>
  </table>
`)
