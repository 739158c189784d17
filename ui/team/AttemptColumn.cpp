#include "ui/team/AttemptColumn.h"

#include "core/base/Paths.h"
#include "ui/chat/ChatView.h"
#include "ui/diff/ChangeText.h"
#include "ui/team/TeammateBadge.h"
#include "ui/widgets/CheckDelegate.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"

#include <QListWidget>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int fileRowHeight = 26;
constexpr int filesInView = 4;
constexpr qsizetype maxCheckOutput = 2000;

} // namespace

AttemptColumn::AttemptColumn(const QString &root, Highlighter &highlighter, QWidget *parent)
    : Surface(&Theme::bg, &Theme::border, 6, parent)
    , m_root(root)
    , m_heading(new SpanLabel)
    , m_figures(new SpanLabel)
    , m_check(new SpanLabel)
    , m_answerView(new ChatView(m_answer, highlighter))
    , m_files(new QListWidget)
    , m_stop(new Button(tr("Stop")))
    , m_pick(new Button(tr("Go on with this")))
{
    auto *chat = new Button(tr("Chat"), Button::Look::Link);
    chat->setObjectName(u"attemptChat"_s);
    m_figures->setObjectName(u"figures"_s);
    m_check->setObjectName(u"checkResult"_s);
    m_stop->setObjectName(u"stopAttempt"_s);
    m_pick->setObjectName(u"pickAttempt"_s);
    m_answerView->holdAtStart();
    setUpFileList();
    connect(m_answerView, &ChatView::placeClicked, this, [this](const FilePlace &place) {
        m_files->setCurrentItem(
            m_files->findItems(displayPath(place.path, m_root), Qt::MatchEndsWith).value(0));
    });

    connect(chat, &Button::clicked, this, &AttemptColumn::chatRequested);
    connect(m_stop, &Button::clicked, this, &AttemptColumn::stopRequested);
    connect(m_pick, &Button::clicked, this, &AttemptColumn::picked);

    QVBoxLayout *facts = column(nullptr, {12, 10, 12, 4}, 4);
    for (SpanLabel *label : {m_heading, m_figures, m_check})
        facts->addWidget(label);
    QHBoxLayout *buttons = row(nullptr, {12, 4, 12, 10}, 8);
    buttons->addWidget(chat);
    buttons->addStretch();
    buttons->addWidget(m_stop);
    buttons->addWidget(m_pick);
    QVBoxLayout *layout = column(this, {1, 1, 1, 1});
    layout->addLayout(facts);
    layout->addWidget(m_answerView, 1);
    layout->addWidget(m_files);
    layout->addLayout(buttons);
}

void AttemptColumn::setUpFileList()
{
    m_files->setObjectName(u"attemptFiles"_s);
    m_files->setUniformItemSizes(true);
    m_files->setFixedHeight(filesInView * fileRowHeight + 4);
    m_files->setItemDelegate(new CheckDelegate(
        fileRowHeight,
        [this](const QModelIndex &index) {
            return SpanDelegate::Content{.left = fileSpans(index.data().toString()),
                                         .right = lineCountSpans(m_changes.value(index.row())),
                                         .indent = CheckDelegate::boxRoom};
        },
        m_files));
    const auto select = [this] {
        if (const int index = m_files->currentRow(); index >= 0 && index < m_changes.size())
            emit fileSelected(m_changes.at(index));
    };
    connect(m_files, &QListWidget::currentRowChanged, this, select);
    connect(m_files, &QListWidget::itemPressed, this, select);
    connect(m_files, &QListWidget::itemChanged, this, [this](const QListWidgetItem *item) {
        emit checksChanged(item->checkState() == Qt::Checked ? m_changes.at(m_files->row(item)).path()
                                                             : QString());
    });
}

void AttemptColumn::present(const TeammateStatus &status, bool mayPick)
{
    m_status = status;
    m_mayPick = mayPick;
    m_changesAreKnown &= !status.isBusy();
    const TeammateBadge badge = TeammateBadge::of(status);
    m_heading->setSpans({TextSpan::of(badge.icon), {status.description, uiFont(13, QFont::DemiBold)}},
                        {badge.word});
    m_answerView->setAccessibleName(tr("The answer of %1").arg(status.description));
    m_files->setAccessibleName(tr("The files of %1").arg(status.description));
    m_pick->setAccessibleDescription(status.description);
    m_stop->setAccessibleDescription(status.description);
    m_stop->setVisible(status.isBusy());
    m_pick->setVisible(!status.isBusy());
    showFigures();
    showAnswer();
}

void AttemptColumn::showChanges(const Result<ChangeSet> &changes)
{
    const QSignalBlocker silence(m_files);
    m_files->clear();
    m_changes = changes.value_or(ChangeSet());
    m_changesAreKnown = changes.has_value();
    m_changesProblem = changes ? QString() : changes.error().message;
    for (const FileChange &change : std::as_const(m_changes))
        (new QListWidgetItem(displayPath(change.path(), m_root), m_files))->setCheckState(Qt::Unchecked);
    showFigures();
    showAnswer();
}

void AttemptColumn::selectFirstFile()
{
    m_files->setCurrentRow(0);
}

QStringList AttemptColumn::paths() const
{
    QStringList all;
    std::ranges::transform(m_changes, std::back_inserter(all), &FileChange::path);
    return all;
}

QStringList AttemptColumn::checkedPaths() const
{
    QStringList checked;
    for (int index = 0; index < m_files->count(); ++index) {
        if (m_files->item(index)->checkState() == Qt::Checked)
            checked.append(m_changes.at(index).path());
    }
    return checked;
}

void AttemptColumn::uncheck(const QString &path)
{
    if (QListWidgetItem *item = m_files->item(paths().indexOf(path)))
        item->setCheckState(Qt::Unchecked);
}

void AttemptColumn::showFigures()
{
    m_pick->setEnabled(m_mayPick && m_changesAreKnown);
    const TextSpans size = m_status.isBusy() ? TextSpans{TextSpan::hint(m_status.detail)}
        : !m_changesAreKnown                 ? TextSpans()
                             : TextSpans{{tr("%n file(s)", nullptr, m_changes.size()), uiFont(12)}}
            + countSpans(countLines(m_changes));
    const QString cost = costText(m_status.dollars);
    m_figures->setSpans(
        size, {TextSpan::hint(m_status.isBusy() ? cost : cost + u" · "_s + durationText(m_status.duration))});

    const AttemptResult &attempt = *m_status.attempt;
    const auto check = m_status.isBusy() ? std::nullopt : attempt.check;
    const ColourRole tone = !check ? &Theme::faint : check->exitCode == 0 ? &Theme::green : &Theme::red;
    const QString verdict = !check ? tr("Not checked")
        : check->exitCode == 0     ? tr("Check passed")
                                   : tr("Check failed");
    m_check->setSpans(
        {{verdict, uiFont(12, QFont::Medium), tone}, {attempt.checkCommand, codeFont(), &Theme::faint}});
    m_check->setVisible(!attempt.checkCommand.isEmpty());
}

void AttemptColumn::showAnswer()
{
    const AttemptResult &attempt = *m_status.attempt;
    const QString answer = m_status.isBusy() ? QString() : attempt.answer;
    QStringList problems{m_status.state == TeammateStatus::State::Failed ? m_status.detail : QString(),
                         m_changesProblem};
    if (!m_status.isBusy() && attempt.check && attempt.check->exitCode != 0)
        problems.append(attempt.check->output.right(maxCheckOutput).trimmed());
    problems.removeAll(QString());
    const QString content = u'\n' + answer + problems.join(u'\n');
    if (std::exchange(m_shownAnswer, content) == content)
        return;
    m_answer.showHistory({});
    m_answer.addMarkdown(answer);
    for (const QString &problem : std::as_const(problems))
        m_answer.addNotice(NoticeRow::Kind::Warning, problem);
    if (m_answer.rowCount() == 0)
        m_answer.addNotice(NoticeRow::Kind::Information, tr("No answer yet."));
    m_answerView->holdAtStart();
}

} // namespace systole
