package dev.sagan.literature;

record Judgement(Ranking ranking, LitItem.Reasons reasons) {}
