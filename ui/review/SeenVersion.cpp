#include "ui/review/SeenVersion.h"

#include "ui/diff/DiffView.h"
#include "ui/widgets/Layouts.h"

using namespace Qt::StringLiterals;

namespace systole {

SeenVersion::SeenVersion(const FileChange &shown, const FileChange &proposal, int hunk,
                         const QByteArrayList &seenLines, Highlighter &highlighter, QWidget *parent)
    : Surface(&Theme::raised, &Theme::control, 6, parent)
{
    constexpr int maxVisibleRows = 12;
    const bool hidesProposal = shown.spliceOf(hunk).lines == seenLines;
    const FileChange since(shown.path(), FileState::file(seenLines.join()),
                           FileState::file((hidesProposal ? proposal : shown).spliceOf(hunk).lines.join()));
    const QString title = since.hunks().isEmpty() ? tr("Only the lines that this hunk replaces have changed")
        : hidesProposal ? tr("From your rewrite to the model's new lines. Edit can restore those")
                        : tr("Since you last looked");
    QVBoxLayout *layout = column(this, {8, 6, 8, 8}, 4);
    layout->addWidget(new SpanLabel({TextSpan::of({u"eye"_s, &Theme::faint}), TextSpan::hint(title, 6)}));
    if (since.hunks().isEmpty())
        return;
    auto *view = new DiffView(DiffStyle::Compact, highlighter);
    view->setFocusPolicy(Qt::ClickFocus);
    view->setChange(since);
    view->setFixedHeight(
        lineHeight * std::min<int>(maxVisibleRows, diffRows(since, DiffStyle::Compact, {}).size()) + 4);
    layout->addWidget(view);
}

} // namespace systole
