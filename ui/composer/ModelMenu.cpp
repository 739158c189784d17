#include "ui/composer/ModelMenu.h"

#include "core/base/Async.h"
#include "ui/theme/Style.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SpanDelegate.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int rowHeight = 26;
constexpr int visibleRows = 10;
constexpr int smallestMenuWidth = 420;
constexpr qsizetype maxModelsOfOneProvider = 1000;

bool matches(const ModelInfo &model, const QString &filter)
{
    const QString words = QStringList{model.provider.title, model.name, model.id}.join(u' ');
    return std::ranges::all_of(filter.split(u' ', Qt::SkipEmptyParts), [&words](const QString &word) {
        return words.contains(word, Qt::CaseInsensitive);
    });
}

} // namespace

ModelMenu::ModelMenu(const QList<Provider> &providers, const ModelName &current, ListModels listModels,
                     QWidget *parent)
    : Surface(&Theme::raised, &Theme::control, 0, parent)
    , m_providers(providers)
    , m_current(current)
    , m_listModels(std::move(listModels))
    , m_filter(new QLineEdit)
    , m_list(new QListWidget)
{
    setWindowFlags(Qt::Popup);
    setAttribute(Qt::WA_DeleteOnClose);
    setAccessibleName(tr("Models"));
    m_filter->setObjectName(u"modelFilter"_s);
    m_filter->setAccessibleName(tr("Find a model"));
    m_filter->setPlaceholderText(tr("Find a model, or type its id"));
    m_filter->setProperty(Style::compactProperty, true);
    m_filter->installEventFilter(this);
    m_list->setObjectName(u"models"_s);
    m_list->setAccessibleName(tr("Models"));
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->setUniformItemSizes(true);
    m_list->setFixedHeight(visibleRows * rowHeight);
    m_list->setItemDelegate(new SpanDelegate(
        rowHeight,
        [this](const QModelIndex &index) {
            const Entry entry = m_entries.value(index.row());
            return SpanDelegate::Content{entry.left, entry.right};
        },
        this));

    QVBoxLayout *layout = column(this, {1, 8, 1, 8}, 6);
    QHBoxLayout *top = row(nullptr, {8, 0, 8, 0});
    top->addWidget(m_filter);
    layout->addLayout(top);
    layout->addWidget(m_list);

    connect(m_filter, &QLineEdit::textChanged, this, &ModelMenu::refresh);
    connect(m_filter, &QLineEdit::returnPressed, this, [this] { take(m_list->currentRow()); });
    connect(m_list, &QListWidget::clicked, this, [this](const QModelIndex &index) { take(index.row()); });
    refresh();
}

QHBoxLayout *ModelMenu::addFooter()
{
    QHBoxLayout *footer = row(nullptr, {12, 0, 8, 0}, 8);
    static_cast<QBoxLayout *>(layout())->addLayout(footer);
    return footer;
}

void ModelMenu::popUp()
{
    resize(sizeHint().expandedTo({smallestMenuWidth, 0}));
    const QRect room = parentWidget()->screen()->availableGeometry();
    const QRect anchor(parentWidget()->mapToGlobal(QPoint()), parentWidget()->size());
    const int above = anchor.top() - height() - 4;
    const int top =
        above >= std::max(room.top(), parentWidget()->window()->y()) ? above : anchor.bottom() + 4;
    move(std::max(room.left(), std::min(anchor.left(), room.right() - width())),
         std::min(top, room.bottom() - height()));
    show();
    m_filter->setFocus();
}

bool ModelMenu::eventFilter(QObject *watched, QEvent *event)
{
    constexpr std::array listKeys{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown};
    if (event->type() == QEvent::KeyPress
        && std::ranges::count(listKeys, static_cast<QKeyEvent *>(event)->key()) > 0) {
        QCoreApplication::sendEvent(m_list, event);
        return true;
    }
    return Surface::eventFilter(watched, event);
}

/// Returns the provider's featured models. Empty if the provider's address does not seem to be the vendor's.
QList<ModelInfo> ModelMenu::featuredAt(const Provider &provider) const
{
    const QString inUse =
        provider.name == m_current.provider && !m_current.id.isEmpty() ? m_current.id : provider.model;
    QList<ModelInfo> models;
    for (const ModelInfo &model : knownModels()) {
        if (model.featured && model.vendor == provider.name && !modelOn(provider, inUse).isSelfHosted())
            models.append(modelOn(provider, model.id));
    }
    return models;
}

QList<ModelMenu::Entry> ModelMenu::entriesOf(const Provider &provider, const QString &filter)
{
    QList<ModelInfo> models = featuredAt(provider);
    const bool wantsAll = models.isEmpty() || !filter.isEmpty();
    if (wantsAll && !m_listings.contains(provider.name))
        askServer(provider);
    const std::optional<ModelListing> listing = wantsAll ? m_listings.value(provider.name) : ModelListing();
    const QList<ServedModel> served = listing && *listing ? **listing : QList<ServedModel>();

    const QString inUse = provider.name == m_current.provider ? m_current.id : provider.model;
    const auto isInUse = [&inUse](const ServedModel &model) { return model.matchesName(inUse); };
    const auto add = [&models](const ModelInfo &model) {
        if (!model.id.isEmpty() && std::ranges::count(models, model.id, &ModelInfo::id) == 0)
            models.append(model);
    };
    if (std::ranges::none_of(served, isInUse))
        add(modelOn(provider, inUse));
    for (ServedModel model : served.mid(0, maxModelsOfOneProvider)) {
        model.id = isInUse(model) ? inUse : model.id;
        add(model.toModelInfo(provider));
    }

    const QString state = !listing ? tr("Asking…") : *listing ? QString() : listing->error().cause();
    QList<Entry> entries{
        {{}, {{provider.title, uiFont(12, QFont::DemiBold), &Theme::muted}}, {TextSpan::hint(state)}}};
    for (const ModelInfo &model : std::as_const(models)) {
        if (matches(model, filter))
            entries.append(entryFor(model));
    }
    const bool isListed = std::ranges::count(models, filter, &ModelInfo::id) > 0;
    if (provider.name == m_current.provider && !filter.isEmpty() && !filter.contains(u' ') && !isListed)
        entries.append({{provider.name, filter},
                        {{.minWidth = 12}, {tr("Use “%1”").arg(filter), uiFont(), &Theme::muted}}});
    return entries;
}

ModelMenu::Entry ModelMenu::entryFor(const ModelInfo &model) const
{
    const TextSpan mark = model.fullName() == m_current ? TextSpan::of({u"check"_s, &Theme::accent, 12})
                                                        : TextSpan{.minWidth = 12};
    QStringList facts;
    if (!model.windowIsGuessed)
        facts.append(tokenText(model.contextWindow));
    if (model.prices)
        facts.append(u"$%1 / $%2"_s.arg(model.prices->input, 0, 'g', 3).arg(model.prices->output, 0, 'g', 3));
    return {model.fullName(), {mark, {model.name}}, {TextSpan::hint(facts.join(u" · "))}};
}

void ModelMenu::askServer(const Provider &provider)
{
    m_listings.insert(provider.name, std::nullopt);
    whenFinished(m_listModels(provider), this, [this, name = provider.name](const ModelListing &listing) {
        m_listings.insert(name, listing);
        refresh();
    });
}

void ModelMenu::refresh()
{
    const QString filter = m_filter->text().trimmed();
    // A listing that arrives late must not move the cursor off the model that the user has selected.
    const bool isNewFilter = std::exchange(m_shownFilter, filter) != filter;
    ModelName wanted = isNewFilter ? ModelName() : m_entries.value(m_list->currentRow()).model;
    if (wanted.id.isEmpty() || wanted.id == filter)
        wanted = filter.isEmpty() ? m_current : ModelName();
    m_entries.clear();
    for (const Provider &provider : std::as_const(m_providers))
        m_entries += entriesOf(provider, filter);

    m_list->clear();
    const auto rank = [&](const Entry &entry) {
        const bool isTyped = entry.right.isEmpty();
        return std::tuple(entry.model.id.isEmpty(), entry.model != wanted, isTyped,
                          entry.model.provider != m_current.provider, entry.model.id != filter);
    };
    for (const Entry &entry : std::as_const(m_entries)) {
        auto *item = new QListWidgetItem(textOf(entry.left).trimmed(), m_list);
        item->setData(Qt::AccessibleDescriptionRole, textOf(entry.right));
        if (entry.model.id.isEmpty())
            item->setFlags(Qt::NoItemFlags);
    }
    if (const auto best = std::ranges::min_element(std::as_const(m_entries), {}, rank);
        best != m_entries.cend() && !best->model.id.isEmpty())
        m_list->setCurrentRow(int(best - m_entries.cbegin()));
}

void ModelMenu::take(int row)
{
    const ModelName model = m_entries.value(row).model;
    if (model.id.isEmpty())
        return;
    close();
    emit picked(model);
}

} // namespace systole
