#include "ui/changes/RewindFiles.h"

#include "core/base/Paths.h"
#include "ui/diff/ChangeText.h"
#include "ui/diff/DiffView.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/CheckDelegate.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QListWidget>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

using Item = RewindPlan::Item;

constexpr int rowHeight = 28;
constexpr qsizetype maxVisibleRewindFiles = 7;
constexpr qsizetype maxNamedLimits = 20;

TextSpans marksOf(const Item &item)
{
    TextSpans marks;
    if (item.fit == Item::Fit::Conflict)
        marks.append({RewindFiles::tr("changed since"), uiFont(12, QFont::Medium), &Theme::amber});
    else if (item.mayBeOnlyCopy)
        marks.append({RewindFiles::tr("may be the only copy"), uiFont(12, QFont::Medium), &Theme::amber});
    else if (item.fit == Item::Fit::Merged)
        marks.append({RewindFiles::tr("later edits stay"), uiFont(12), &Theme::green});
    if (item.source >= ChangeSource::Command)
        marks.append({RewindFiles::tr("observed"), uiFont(12), &Theme::type});
    const QString effect = !item.change.after().exists() ? RewindFiles::tr("will be deleted")
        : !item.change.before().exists()                 ? RewindFiles::tr("will come back")
                                                         : describeChange(item.change);
    if (!effect.isEmpty())
        marks.append(TextSpan::hint(effect));
    return marks;
}

QString explanationOf(const Item &item)
{
    if (item.fit == Item::Fit::Conflict)
        return RewindFiles::tr("Later edits collide with this. If you select it, they go too.");
    if (item.mayBeOnlyCopy)
        return RewindFiles::tr(
            "It may have been moved or packed from a place that a rewind cannot put back.");
    if (item.source == ChangeSource::Background)
        return RewindFiles::tr("It may well be the work of your git, another session or yourself.");
    if (item.source == ChangeSource::Command)
        return RewindFiles::tr("It changed while a command ran. Deselect it if that was you.");
    return RewindFiles::tr("From the file as it is now to the file as it will be.");
}

} // namespace

RewindFiles::RewindFiles(const QString &root, Highlighter &highlighter, QWidget *parent)
    : QWidget(parent)
    , m_root(root)
    , m_list(new QListWidget)
    , m_caption(new SpanLabel)
    , m_diff(new DiffView(DiffStyle::Compact, highlighter))
    , m_content(new QWidget)
    , m_message(new TextLabel({}, uiFont(), &Theme::faint))
    , m_limits(new TextLabel({}, uiFont(12), &Theme::amber))
{
    m_list->setObjectName(u"files"_s);
    m_list->setAccessibleName(tr("Files to put back"));
    m_list->setUniformItemSizes(true);
    m_list->setItemDelegate(new CheckDelegate(
        rowHeight,
        [this](const QModelIndex &index) {
            const Item &item = m_plan.items.at(index.row());
            return SpanDelegate::Content{.left = fileSpans(index.data().toString()),
                                         .right = marksOf(item) + lineCountSpans(item.change),
                                         .indent = CheckDelegate::boxRoom};
        },
        m_list));
    m_message->setAlignment(Qt::AlignCenter);
    m_limits->setObjectName(u"limits"_s);
    m_limits->setContentsMargins(16, 8, 16, 8);

    QVBoxLayout *content = column(m_content, {0, 4, 0, 0});
    content->addWidget(m_list);
    content->addSpacing(4);
    auto *toggle = new Button(tr("Select all or none"), Button::Look::Link);
    toggle->setObjectName(u"toggleAll"_s);
    QHBoxLayout *bar = addBar(content, 32, Qt::TopEdge, &Theme::panel);
    bar->addWidget(m_caption, 1);
    bar->addWidget(toggle);
    content->addWidget(m_diff, 1);
    QVBoxLayout *layout = column(this);
    layout->addWidget(m_content, 1);
    layout->addWidget(m_message, 1);
    layout->addWidget(m_limits);

    connect(m_list, &QListWidget::currentRowChanged, this, &RewindFiles::showItem);
    connect(m_list, &QListWidget::itemChanged, this, [this](const QListWidgetItem *entry) {
        m_choices.insert(m_plan.items.at(m_list->row(entry)).change.path(),
                         entry->checkState() == Qt::Checked);
        emit selectionChanged();
    });
    connect(toggle, &Button::clicked, this, &RewindFiles::toggleAll);
}

void RewindFiles::present(const RewindPlan &plan)
{
    presentMessage(tr("No file has to change."));
    m_plan = plan;
    for (const Item &item : plan.items) {
        auto *entry = new QListWidgetItem(displayPath(item.change.path(), m_root));
        entry->setCheckState(m_choices.value(item.change.path(), item.startsSelected) ? Qt::Checked
                                                                                      : Qt::Unchecked);
        entry->setData(Qt::AccessibleDescriptionRole, explanationOf(item));
        m_list->addItem(entry);
    }
    m_list->setFixedHeight(rowHeight * std::min(plan.items.size(), maxVisibleRewindFiles));
    m_list->setCurrentRow(0);
    m_content->setVisible(!plan.items.isEmpty());
    m_message->setVisible(plan.items.isEmpty());
    m_limits->setText(limitsText());
    m_limits->setVisible(!m_limits->text().isEmpty());
    emit selectionChanged();
}

void RewindFiles::presentMessage(const QString &text)
{
    m_list->clear();
    m_plan = {};
    m_content->hide();
    m_limits->hide();
    m_message->setText(text);
    m_message->show();
    emit selectionChanged();
}

QList<bool> RewindFiles::selection() const
{
    QList<bool> selected;
    for (int row = 0; row < m_list->count(); ++row)
        selected.append(m_list->item(row)->checkState() == Qt::Checked);
    return selected;
}

QString RewindFiles::limitsText() const
{
    const auto names = [this](const QStringList &paths) {
        QStringList shown;
        for (const QString &path : paths.mid(0, maxNamedLimits))
            shown.append(withInvisiblesShown(displayPath(path, m_root))
                         + (path.endsWith(u'/') ? u"/"_s : QString()));
        if (paths.size() > maxNamedLimits)
            shown.append(tr("and %n more", nullptr, paths.size() - maxNamedLimits));
        return shown.join(u", ");
    };
    QStringList lines;
    if (!m_plan.uncovered.isEmpty())
        lines.append(
            tr("Too large or unreadable, so what commands did there stays: %1").arg(names(m_plan.uncovered)));
    if (!m_plan.lost.isEmpty())
        lines.append(
            tr("The old content is no longer kept, or the file cannot be read: %1").arg(names(m_plan.lost)));
    if (m_plan.bypassesDraft)
        lines.append(tr("This changes the project's own files. What still waits in the draft stays there."));
    if (!m_plan.isWithinLog)
        lines.append(
            tr("This message is older than the session's first checkpoint, so earlier changes stay."));
    return lines.join(u'\n');
}

void RewindFiles::toggleAll()
{
    const bool select = selectedCount() < m_list->count();
    const QSignalBlocker silence(m_list);
    for (int row = 0; row < m_list->count(); ++row) {
        m_list->item(row)->setCheckState(select ? Qt::Checked : Qt::Unchecked);
        m_choices.insert(m_plan.items.at(row).change.path(), select);
    }
    emit selectionChanged();
}

void RewindFiles::showItem(int row)
{
    if (row < 0 || row >= m_plan.items.size())
        return;
    m_diff->setChange(m_plan.items.at(row).change);
    m_caption->setSpans({TextSpan::hint(explanationOf(m_plan.items.at(row)))});
}

} // namespace systole
