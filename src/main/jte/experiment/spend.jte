@import dev.sagan.experiments.Experiment
@import dev.sagan.platform.Amounts
@import dev.sagan.web.experiment.SpendPanel
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Experiment experiment
@param SpendPanel spend
@if(spend.isWorthShowing())
  !{var budget = spend.budget();}
  <section id="spend">
    <header class="head">
      <h2>Spent</h2><span class="muted">${Amounts.dollars(spend.total())}</span>
      @if(budget != null)<a class="push" href="${experiment.href()}/budget">Change the limit</a>@endif
    </header>
    <ul class="rows compact">
      @for(var total : spend.totals().entrySet())
        <li><h3>${SpendPanel.label(total.getKey())}</h3><small>${Amounts.dollars(total.getValue())}</small></li>
      @endfor
      @if(budget != null && (budget.isSpent() || budget.isPastWarning()))
        !{var why = budget.isSpent() ? "" : ". That is past the warning at " + Amounts.dollars(budget.warnUsd());}
        <li id="over">@template.part.state(State.notice(Icon.WARN, budget.standing() + why))</li>
      @elseif(budget != null && budget.maxUsd() != null)
        <li><span class="muted">${budget.standing()}</span></li>
      @endif
    </ul>
  </section>
@endif
@if(!spend.machines().isEmpty())
  <section id="machines">
    <header class="head"><h2>Machines</h2><a class="push" href="/machines">Stop or delete</a></header>
    <ul class="rows compact">
      @for(var machine : spend.machines())
        !{var rental = machine.rental();}
        <li>
          <div>
            <h3>${machine.jobLabels()}</h3>
            <small>${machine.hardware()}</small>
            <small>${machine.phase()}${rental.endedAt() == null ? ", " + Amounts.dollars(rental.usdPerHour()) + " an hour" : ""}</small>
          </div>
          <small>${Amounts.dollars(rental.spentUsd())}</small>
        </li>
      @endfor
    </ul>
  </section>
@endif
