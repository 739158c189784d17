#include "ui/review/RepeatedChangeCard.h"

#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

TextSpans replacementSpans(const RepeatedChange &change)
{
    const auto code = [](const QByteArray &bytes, ColourRole colour) {
        return bytes.isEmpty()
            ? TextSpan::hint(RepeatedChangeCard::tr("nothing"))
            : TextSpan{withInvisiblesShown(QString::fromUtf8(bytes)), codeFont(12), colour};
    };
    return {code(change.before, &Theme::red), TextSpan::hint(u"→"_s), code(change.after, &Theme::green)};
}

} // namespace

RepeatedChangeCard::RepeatedChangeCard(ReviewModel &review, const RepeatedChange &change, QWidget *parent)
    : Surface(&Theme::panel, Qt::BottomEdge, parent)
    , m_review(review)
    , m_change(change)
    , m_title(new SpanLabel)
    , m_exceptions(new Button({}, Button::Look::Link))
{
    m_title->setObjectName(u"repeatedChange"_s);
    m_exceptions->setObjectName(u"exceptions"_s);
    m_exceptions->setHeight(20);
    m_exceptions->setToolTip(tr("These hunks need a decision of their own. Go to the next one."));
    connect(m_exceptions, &Button::clicked, this, &RepeatedChangeCard::goToNextException);
    auto *replacement = new SpanLabel(replacementSpans(change));
    replacement->setToolTip(plainToolTip(replacement->text()));
    QVBoxLayout *layout = column(this, {16, 6, 8, 6});
    QHBoxLayout *heading = row(nullptr, {}, 4);
    heading->addWidget(replacement, 1);
    heading->addWidget(m_exceptions);
    layout->addLayout(heading);

    QHBoxLayout *buttons = row(nullptr, {0, 2, 0, 0}, 0);
    buttons->addWidget(m_title, 1);
    const auto add = [&](HunkChoice choice, const QString &text, const QString &name) {
        auto *button = new Button(text, Button::Look::Segment);
        button->setObjectName(name);
        button->setCheckable(true);
        button->setHeight(24);
        connect(button, &Button::clicked, this, [this, choice] { choose(choice); });
        buttons->addWidget(button);
        m_choices.insert(choice, button);
    };
    if (review.choices() == Choices::None) {
        add(HunkChoice::Accept, tr("Mark all as seen"), u"acceptRepeated"_s);
        m_choices.take(HunkChoice::Accept)->setCheckable(false);
    } else {
        add(HunkChoice::Accept, tr("Accept"), u"acceptRepeated"_s);
        add(HunkChoice::Reject, tr("Reject"), u"rejectRepeated"_s);
    }
    if (review.offersLater())
        add(HunkChoice::Later, tr("Later"), u"postponeRepeated"_s);
    layout->addLayout(buttons);

    connect(&review, &ReviewModel::changed, this, &RepeatedChangeCard::refresh);
    refresh();
}

QList<HunkIndex> RepeatedChangeCard::members() const
{
    QList<HunkIndex> hunks = m_change.hunks;
    hunks.removeIf([this](const HunkIndex &hunk) {
        return m_review.needsConsent(hunk) || m_review.progressOf(hunk).rewrite;
    });
    return hunks;
}

void RepeatedChangeCard::choose(HunkChoice choice)
{
    QList<ReviewModel::Item> items;
    for (const HunkIndex &each : members())
        items.append({each.file, each.hunk});
    m_review.choose(items, choice);
    refresh();
}

QList<HunkIndex> RepeatedChangeCard::exceptions() const
{
    QList<HunkIndex> hunks = m_change.exceptions;
    std::ranges::set_difference(m_change.hunks, members(), std::back_inserter(hunks));
    std::ranges::sort(hunks);
    return hunks;
}

void RepeatedChangeCard::goToNextException()
{
    const QList<HunkIndex> hunks = exceptions();
    const auto next = m_shownException ? std::ranges::upper_bound(hunks, *m_shownException) : hunks.end();
    m_shownException = next == hunks.end() ? hunks.first() : *next;
    emit picked(*m_shownException);
}

void RepeatedChangeCard::refresh()
{
    const QList<HunkIndex> hunks = members();
    m_title->setSpans({{tr("All %n hunk(s)", nullptr, hunks.size()), uiFont(12), &Theme::muted}});
    const qsizetype others = exceptions().size();
    m_exceptions->setText(tr("%n exception(s)", nullptr, others));
    m_exceptions->setVisible(others > 0);
    for (const auto [choice, button] : m_choices.asKeyValueRange()) {
        button->setChecked(std::ranges::all_of(
            hunks, [this, choice](const HunkIndex &hunk) { return m_review.choiceOf(hunk) == choice; }));
    }
}

} // namespace systole
