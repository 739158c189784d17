#include "ui/team/ComparisonDialog.h"

#include "core/base/Paths.h"
#include "ui/diff/ChangeText.h"
#include "ui/diff/DiffView.h"
#include "ui/team/AttemptColumn.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"

using namespace Qt::StringLiterals;

namespace systole {

ComparisonDialog::ComparisonDialog(SessionConnection &session, const QString &root,
                                   const QList<TeammateStatus> &attempts, Highlighter &highlighter,
                                   QWidget *parent)
    : FramedDialog(parent)
    , m_session(session)
    , m_root(root)
    , m_caption(new SpanLabel({TextSpan::hint(tr("Select a file to see its changes."))}))
    , m_diff(new DiffView(DiffStyle::Compact, highlighter))
    , m_discard(makeButton(tr("Discard all…"), u"discardAttempts"_s))
{
    const Frame frame = makeFrame(tr("Compare the attempts"), {u"branch"_s, &Theme::accent}, {});
    QHBoxLayout *columns = row(nullptr, {}, 10);
    while (m_columns.size() < attempts.size()) {
        columns->addWidget(m_columns.emplace_back(new AttemptColumn(root, highlighter)), 1);
        connectColumn(m_columns.last());
    }
    frame.body->addLayout(columns, 3);
    auto *box = new Surface(&Theme::bg, &Theme::border, 6);
    QVBoxLayout *diffLayout = column(box, {1, 3, 1, 3});
    addBar(diffLayout, 28, Qt::BottomEdge)->addWidget(m_caption, 1);
    diffLayout->addWidget(m_diff, 1);
    frame.body->addWidget(box, 2);

    frame.footer->setSpacing(8);
    frame.footer->addWidget(m_discard);
    frame.footer->addStretch();
    addCloseButton(frame, tr("Close"));
    m_take = makeApproveButton();
    m_take->setText(tr("Take the checked files"));
    frame.footer->addWidget(m_take);
    connect(m_take, &Button::clicked, this, [this] { decide(choice(nullptr)); });
    connect(m_discard, &Button::clicked, this, [this] {
        MessageDialog::confirm(this, tr("Discard all attempts?"),
                               tr("Their changes and their chats will be gone for good."), tr("Discard"),
                               [this] { decide({}); });
    });
    present(attempts);
    resizeWithinScreen({std::max(1000, 340 * int(attempts.size()) + 60), 860});
}

void ComparisonDialog::connectColumn(AttemptColumn *attempt)
{
    connect(attempt, &AttemptColumn::fileSelected, this, [this, attempt](const FileChange &change) {
        m_showsFile = true;
        m_caption->setSpans(pathSpans(displayPath(change.path(), m_root)),
                            {TextSpan::hint(attempt->status().description)});
        m_diff->setChange(change);
    });
    connect(attempt, &AttemptColumn::checksChanged, this, [this, attempt](const QString &path) {
        for (AttemptColumn *other : std::as_const(m_columns)) {
            if (other != attempt)
                other->uncheck(path);
        }
        refreshButtons();
    });
    connect(attempt, &AttemptColumn::picked, this, [this, attempt] { decide(choice(attempt)); });
    connect(attempt, &AttemptColumn::stopRequested, this,
            [this, attempt] { m_session.send(request::StopJob{attempt->status().name}); });
    connect(attempt, &AttemptColumn::chatRequested, this, [this, attempt] {
        reject();
        emit chatRequested(attempt->status().name);
    });
}

void ComparisonDialog::present(const QList<TeammateStatus> &attempts)
{
    const bool haveEnded = std::ranges::none_of(attempts, &TeammateStatus::isBusy);
    for (qsizetype index = 0; index < m_columns.size(); ++index) {
        AttemptColumn *attempt = m_columns[index];
        attempt->present(attempts.at(index), haveEnded);
        if (attempts[index].isBusy())
            m_loaded.remove(attempt);
        else if (!m_loaded.contains(attempt))
            loadChanges(attempt);
    }
    refreshButtons();
}

void ComparisonDialog::loadChanges(AttemptColumn *attempt)
{
    m_loaded.insert(attempt);
    whenFinished(m_session.send(request::ReadAttempt{attempt->status().name}), this,
                 [this, attempt](const Result<ChangeSet> &changes) {
                     attempt->showChanges(changes);
                     if (!m_showsFile && attempt->hasChanges())
                         attempt->selectFirstFile();
                     refreshButtons();
                 });
}

request::TakeAttempts ComparisonDialog::choice(const AttemptColumn *picked) const
{
    request::TakeAttempts wanted;
    QStringList taken;
    for (const AttemptColumn *attempt : m_columns) {
        if (const QStringList checked = attempt->checkedPaths(); attempt != picked && !checked.isEmpty()) {
            wanted.files.append({attempt->status().name, checked});
            taken += checked;
        }
    }
    if (picked) {
        QStringList own = picked->paths();
        own.removeIf([&taken](const QString &path) { return taken.contains(path); });
        wanted.conversation = picked->status().name;
        wanted.files.prepend({wanted.conversation, own});
    }
    return wanted;
}

void ComparisonDialog::decide(const request::TakeAttempts &wanted)
{
    accept();
    emit decided(wanted);
}

void ComparisonDialog::refreshButtons()
{
    const bool haveEnded =
        std::ranges::none_of(m_columns, [](const AttemptColumn *each) { return each->status().isBusy(); });
    m_discard->setEnabled(haveEnded);
    setApprovable(haveEnded && !choice(nullptr).files.isEmpty());
}

} // namespace systole
