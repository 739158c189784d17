#include "ui/review/ReviewDialog.h"

#include "ui/review/DiffView.h"
#include "ui/review/HunkDelegate.h"
#include "ui/theme/Button.h"
#include "ui/theme/Widgets.h"

#include <QLineEdit>
#include <QListView>
#include <QScreen>
#include <QScrollBar>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QWidget *keyCap(const QString &key)
{
    auto *cap = new Surface(nullptr);
    cap->setBox(nullptr, &Theme::control, 4);
    row(cap, {5, 0, 5, 0})->addWidget(new RunLabel({{key, uiFont(11), &Theme::muted}}));
    cap->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return cap;
}

} // namespace

ReviewDialog::ReviewDialog(const QString &requestId, const ReviewRequest &request, const QString &root,
                           const QString &sessionTitle, Highlighter &highlighter, QWidget *parent)
    : DecisionDialog(requestId, parent)
    , m_model(request.changes, root)
    , m_list(new QListView)
    , m_diff(new DiffView(DiffStyle::Split, highlighter))
    , m_beforeTitle(new RunLabel)
    , m_afterTitle(new RunLabel)
    , m_acceptedCount(new RunLabel)
    , m_writes(new RunLabel)
    , m_nextFile(new Button({}, Button::Look::Flat))
    , m_apply(makeApproveButton())
{
    setWindowTitle(tr("Review changes"));
    QVBoxLayout *layout = column(this);
    addHeader(layout, sessionTitle);
    addCautions(layout, request.protectedPaths);
    QHBoxLayout *body = row(nullptr);
    body->addWidget(makeFileColumn());
    body->addWidget(makeDiffColumn(), 1);
    layout->addLayout(body, 1);
    layout->addWidget(makeFooter());
    resize(QSize(1200, 780).boundedTo(screen()->availableSize() * 0.95));

    connect(&m_model, &ReviewModel::dataChanged, this, &ReviewDialog::refreshDecisions);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &ReviewDialog::showCurrent);
    connect(m_diff, &DiffView::hunkClicked, this, [this](int hunk) { pointAt(hunk); });
    connect(m_diff, &DiffView::hunkDecided, this, [this](int hunk, bool accepted) {
        pointAt(hunk);
        m_model.setAccepted({m_shownFile, hunk}, accepted);
    });
    connect(m_nextFile, &Button::clicked, this, [this] { goTo({m_shownFile + 1, 0}); });
    connect(m_apply, &Button::clicked, this,
            [this] { decide({.approved = true, .hunks = m_model.selection()}); });
    addKey(Qt::Key_J, [this] { step(1); }, true);
    addKey(Qt::Key_K, [this] { step(-1); }, true);
    addKey(Qt::Key_A, [this] { m_model.setAccepted(currentItem(), true); });
    addKey(Qt::Key_R, [this] { m_model.setAccepted(currentItem(), false); });

    goTo({0, 0});
    m_diff->verticalScrollBar()->setValue(0);
    m_diff->setFocus();
}

void ReviewDialog::addHeader(QBoxLayout *layout, const QString &sessionTitle)
{
    const ChangeSet &changes = m_model.changes();
    const Run size{tr("%n file(s)", nullptr, changes.size()) + u" · "_s
                       + tr("%n hunk(s)", nullptr, countHunks(changes)),
                   uiFont(12), &Theme::muted};
    addBar(layout, 48, Qt::BottomEdge, &Theme::panel)
        ->addWidget(new RunLabel({Run::of({u"diff"_s, &Theme::amberMark, 16}),
                                  {tr("Review changes"), uiFont(15, QFont::DemiBold)},
                                  {sessionTitle, uiFont(), &Theme::faint, 12}},
                                 Runs{size} + countRuns(countLines(changes))));
}

void ReviewDialog::addCautions(QBoxLayout *layout, const QStringList &protectedPaths)
{
    QStringList guarded;
    QStringList outside;
    for (int file = 0; file < m_model.changes().size(); ++file) {
        const QString name = m_model.nameOf(file);
        if (protectedPaths.contains(m_model.changes()[file].path()))
            guarded.append(name);
        else if (name.startsWith(u'/'))
            outside.append(name);
    }
    for (const auto &[caution, names] :
         {std::pair(tr("Protected, since other programs may run or obey it:"), guarded),
          std::pair(tr("Outside the project:"), outside)}) {
        if (names.isEmpty())
            continue;
        auto *label = new RunLabel({Run::of({u"alert"_s, &Theme::amber}),
                                    {caution, uiFont(12, QFont::DemiBold), &Theme::amber},
                                    {names.join(u", "), codeFont()}});
        label->setObjectName(u"caution"_s);
        addBar(layout, 32, Qt::BottomEdge, &Theme::amberBg)->addWidget(label);
    }
}

QWidget *ReviewDialog::makeFileColumn()
{
    m_list->setObjectName(u"hunks"_s);
    m_list->setAccessibleName(tr("Files and hunks"));
    m_list->setModel(&m_model);
    m_list->setItemDelegate(new HunkDelegate(m_model, m_list));
    m_list->setUniformItemSizes(true);

    auto *surface = new Surface(&Theme::panel, Qt::RightEdge);
    surface->setFixedWidth(248);
    QVBoxLayout *layout = column(surface, {0, 0, 1, 0});
    addBar(layout, 36, Qt::BottomEdge, &Theme::panel)->addWidget(m_acceptedCount);
    layout->addSpacing(8);
    layout->addWidget(m_list, 1);
    auto *promise =
        new TextLabel(tr("Nothing is written until you apply. The model is told what you rejected."),
                      uiFont(12), &Theme::faint);
    promise->setContentsMargins(16, 8, 16, 12);
    layout->addWidget(promise);
    return surface;
}

QWidget *ReviewDialog::makeDiffColumn()
{
    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget);
    QHBoxLayout *titles = addBar(layout, 36, Qt::BottomEdge);
    titles->setSpacing(32);
    for (RunLabel *title : {m_beforeTitle, m_afterTitle}) {
        title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        titles->addWidget(title, 1);
    }
    layout->addWidget(m_diff, 1);

    m_nextFile->setObjectName(u"nextFile"_s);
    m_nextFile->setTrailingIcon({u"chevron-down"_s});
    QHBoxLayout *next = addBar(layout, 42, Qt::TopEdge);
    next->setContentsMargins(6, 0, 6, 0);
    next->addWidget(m_nextFile);
    next->addStretch();
    return widget;
}

QWidget *ReviewDialog::makeFooter()
{
    auto *rejectAll = new Button(tr("Reject all"), Button::Look::Danger);
    rejectAll->setObjectName(u"refuse"_s);
    rejectAll->setHeight(32);
    connect(rejectAll, &Button::clicked, this, [this] { decide({}); });
    QHBoxLayout *actions = row(nullptr, {}, 8);
    actions->addWidget(noteEdit(), 1);
    actions->addSpacing(8);
    actions->addWidget(rejectAll);
    actions->addWidget(m_apply);

    QHBoxLayout *hints = row(nullptr, {}, 4);
    const QList<std::pair<QStringList, QString>> keys{{{u"J"_s, u"K"_s}, tr("move")},
                                                      {{u"A"_s}, tr("accept")},
                                                      {{u"R"_s}, tr("reject")},
                                                      {{tr("Esc")}, tr("decide later")}};
    for (const auto &[caps, meaning] : keys) {
        for (const QString &cap : caps)
            hints->addWidget(keyCap(cap));
        hints->addSpacing(2);
        hints->addWidget(new RunLabel({Run::hint(meaning)}));
        hints->addSpacing(12);
    }
    hints->addWidget(m_writes, 1);

    auto *surface = new Surface(&Theme::panel, Qt::TopEdge);
    QVBoxLayout *layout = column(surface, {16, 12, 16, 10}, 10);
    layout->addLayout(actions);
    layout->addLayout(hints);
    setTabOrder(m_list, m_diff);
    return surface;
}

ReviewModel::Item ReviewDialog::currentItem() const
{
    return m_model.itemAt(m_list->currentIndex());
}

void ReviewDialog::goTo(const ReviewModel::Item &item)
{
    m_list->setCurrentIndex(m_model.indexOf(item));
}

/// For the mouse: what is under it must not scroll away.
void ReviewDialog::pointAt(int hunk)
{
    const int position = m_diff->verticalScrollBar()->value();
    goTo({m_shownFile, hunk});
    m_diff->verticalScrollBar()->setValue(position);
}

void ReviewDialog::step(int direction)
{
    for (int next = m_list->currentIndex().row() + direction; next >= 0 && next < m_model.rowCount();
         next += direction) {
        if (m_model.itemAt(m_model.index(next)).hunk) {
            m_list->setCurrentIndex(m_model.index(next));
            return;
        }
    }
}

void ReviewDialog::showCurrent()
{
    const ReviewModel::Item item = currentItem();
    if (std::exchange(m_shownFile, item.file) != item.file) {
        const FileChange &change = m_model.changes()[item.file];
        const Runs path = pathRuns(m_model.nameOf(item.file));
        m_diff->setChange(change);
        m_beforeTitle->setRuns(path, {Run::hint(change.base() ? tr("On disk") : tr("Not on disk"))});
        m_afterTitle->setRuns(path, {Run::hint(tr("Proposed"))});

        const bool hasNext = item.file + 1 < m_model.changes().size();
        m_nextFile->parentWidget()->setVisible(hasNext);
        if (hasNext)
            m_nextFile->setText(tr("Next file: %1").arg(m_model.nameOf(item.file + 1).right(80)));
        refreshDecisions();
    }
    m_diff->setCurrentHunk(item.hunk.value_or(0));
}

void ReviewDialog::refreshDecisions()
{
    const ReviewModel::Totals accepted = m_model.accepted();
    const int total = countHunks(m_model.changes());
    m_diff->setAccepted(m_model.selection().value(m_shownFile));
    m_acceptedCount->setRuns(
        {{tr("Files"), uiFont(12, QFont::DemiBold)}},
        {Run::hint(tr("%1 of %n hunk(s) accepted", nullptr, total).arg(accepted.hunks))});
    m_writes->setRuns(
        {}, Runs{Run::hint(tr("Writes %n file(s)", nullptr, accepted.files))} + countRuns(accepted.lines));
    m_apply->setText(accepted.hunks == total ? tr("Apply %n hunk(s)", nullptr, total)
                         : accepted.hunks > 0
                         ? tr("Apply %1 of %n hunk(s)", nullptr, total).arg(accepted.hunks)
                         : tr("Apply nothing"));
}

} // namespace systole
