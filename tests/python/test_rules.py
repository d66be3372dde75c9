import jlm
import pytest
from jlm import terms
from jlm.terms import c, d, f, g, x, y

from tests.python.support import call, compiled, nodes_named


def test_a_rule_is_proved_and_applied():
    function = compiled("int f(int a, int b) { return (a | b) - (b ^ a); }")
    with jlm.rule("or-minus-xor", (x | y) - (x ^ y), x & y) as rule:
        proof = rule.prove()
        assert proof and proof.widths == [1, 2, 3, 4, 5, 6, 7, 8, 16, 32, 64]
        assert function.program.run("normalize").changes["or-minus-xor"] == 1
    assert [node.operation.name for node in function.walk()] == ["and"]
    assert "or-minus-xor" not in jlm.list_rules()


def test_a_rule_takes_the_place_of_a_built_in_one():
    built_in = jlm.list_rules()
    with jlm.rule("sub-of-add", (x + y) - y, x) as rule:
        assert rule.prove()
    with jlm.rule("sub-of-add", (x + y) - y, 7):
        assert list(jlm.list_rules()) == list(built_in)
        assert call(compiled("int f(int a, int b) { return a + b - b; }", "sub-of-add"), 1, 2) == 7
    assert jlm.list_rules() == built_in


def test_a_wrong_rule_gets_a_counterexample_and_is_removed():
    proof = jlm.rule("halve", terms.sdiv(x, 2), terms.ashr(x, 1)).prove()
    assert not proof and proof.verdict == "refuted"
    assert "x = -1, the original gives 0 and the replacement -1" in proof.counterexample
    assert "halve" not in jlm.list_rules()


def test_conditions_and_flags_decide_the_proof():
    both = (x << c) << d, x << (c + d)
    assert not jlm.rule("twice", *both).prove()
    with jlm.rule("twice", *both, when=[terms.ult(c + d, terms.width(x))]) as rule:
        assert rule.prove()
    assert not jlm.rule("grows", terms.uge(x + y, x), True).prove()
    with jlm.rule("grows", terms.uge((x + y).with_flags("nuw"), x), True) as rule:
        assert rule.prove()


def test_a_condition_asks_the_analyses():
    source = "int f(unsigned a) { return (a & 7) * 100 % 1000 + a % 1000; }"
    with jlm.rule("small", terms.urem(x, c), x, when=terms.ult(terms.unsigned_max(x), c)) as rule:
        assert len(nodes_named(compiled(source, rule), "urem")) == 1


def test_operators_on_floats_mean_floats():
    assert repr(-f * 2 < g) == "(fcmp olt (fmul (fneg f) 2.0) g)"
    assert "0" in jlm.rule("plus-zero", f + 0, f).prove().counterexample
    with jlm.rule("both-negated", terms.fabs(-f), terms.fabs(f)) as rule:
        assert "double" in rule.prove().float_types


def test_a_rule_that_never_applies_is_not_called_proved():
    with jlm.rule("never", x + c, 0, when=c != c) as rule:
        assert rule.prove().verdict == "unchecked"


def test_what_cannot_be_a_rule_says_why():
    with pytest.raises(jlm.Error, match="only the names of its left side"):
        jlm.rule("invents", x + 1, y)
    with pytest.raises(jlm.Error, match="only its right side and its condition"):
        jlm.rule("like", terms.sext(x).like(y), y)
    for pattern in ((x + 1).named(x), (x + 1).named(y) * (y + 1).named(x)):
        with pytest.raises(jlm.Error, match="may not be a part of that"):
            jlm.rule("circular", pattern, 0)
    with pytest.raises(TypeError, match="write ashr or lshr"):
        x >> 1
    with pytest.raises(TypeError, match="no truth value"):
        c == 1 and d == 2
    with pytest.raises(jlm.Error, match="only 512 parts"):
        term = x
        while True:
            term = term + term


def test_rules_that_undo_each_other_are_named():
    function = compiled("int f(int a, int b) { return a & b; }")
    with jlm.rule("there", x & y, x | y), jlm.rule("back", x | y, x & y):
        with pytest.raises(jlm.Error, match="back.*there|there.*back"):
            function.program.run("normalize")
    assert call(function, 1, 1) == 1
