#include "ui/settings/ProviderForm.h"

#include "ui/composer/ModelPicker.h"
#include "ui/settings/ConnectionForm.h"
#include "ui/theme/Style.h"

#include <QLineEdit>
#include <QRegularExpressionValidator>

using namespace Qt::StringLiterals;

namespace systole {

ProviderForm::ProviderForm(Backend &backend, const Provider &provider, bool isUsersOwn,
                           std::optional<int> generalWindow, QWidget *parent)
    : SettingsForm(parent)
    , m_backend(backend)
    , m_provider(provider)
    , m_connection(new ConnectionForm(backend))
{
    m_provider.isPinned |= !isUsersOwn;
    m_connection->present(m_provider, true);
    m_connection->setContentsMargins(0, 0, 0, 6);
    setFocusProxy(m_connection);
    addWide(m_connection);
    if (isUsersOwn) {
        m_model = addModel(tr("Model"), &Provider::model);
        m_model->setObjectName(u"providerModel"_s);
        m_smallModel = addModel(tr("Small model"), &Provider::smallModel, tr("For side jobs"));
        m_smallModel->setObjectName(u"smallModel"_s);
        addWindow(generalWindow);
        addApi();
        refresh();
    }
    finishRows();
    connect(m_connection, &ConnectionForm::keySaveStarted, this, &ProviderForm::keySaveStarted);
    connect(m_connection, &ConnectionForm::addressEntered, this, [this] {
        emit changed(change([this](Provider &edited) { edited.moveTo(m_connection->provider().baseUrl); }));
    });
}

void ProviderForm::commit()
{
    if (QWidget *focused = focusWidget();
        focused && focused->hasFocus() && qobject_cast<QLineEdit *>(focused))
        emit static_cast<QLineEdit *>(focused)->editingFinished();
    m_connection->commitKey();
}

ModelPicker *ProviderForm::addModel(const QString &name, QString Provider::*field, const QString &hint)
{
    auto *picker = new ModelPicker([this](const Provider &) {
        commit();
        return m_backend.listModels(m_provider, {});
    });
    picker->setAccessibleDescription(name);
    connect(picker, &ModelPicker::picked, this, [this, field](const ModelName &model) {
        emit changed(change([&](Provider &edited) { edited.*field = model.id; }));
    });
    addRow(name, picker, hint);
    return picker;
}

void ProviderForm::addWindow(std::optional<int> general)
{
    if (m_provider.contextWindow == general)
        m_provider.contextWindow.reset();
    m_window =
        new QLineEdit(m_provider.contextWindow ? QString::number(*m_provider.contextWindow) : QString());
    m_window->setObjectName(u"contextWindow"_s);
    m_window->setProperty(Style::compactProperty, true);
    m_window->setValidator(new QRegularExpressionValidator(QRegularExpression(u"[0-9]{0,8}"_s), m_window));
    m_window->setPlaceholderText(general ? tr("%1, as set for all providers").arg(*general)
                                         : tr("As the server tells"));
    connect(m_window, &QLineEdit::editingFinished, this, &ProviderForm::enterWindow);
    addRow(tr("Context window"), m_window, tr("Tokens, at least %1").arg(smallestContextWindow));
}

void ProviderForm::addApi()
{
    addChoice<Api>(tr("API"),
                   {{Api::ChatCompletions, u"Chat Completions"_s, u"chatApi"_s},
                    {Api::Responses, u"Responses"_s, u"responsesApi"_s},
                    {Api::Messages, u"Messages"_s, u"messagesApi"_s}},
                   m_provider.api, [this](Api api) {
                       commit();
                       UserSetting setting = change([api](Provider &edited) { edited.api = api; });
                       m_connection->present(m_provider, true);
                       return setting;
                   });
}

void ProviderForm::enterWindow()
{
    std::optional<int> tokens;
    if (!m_window->text().isEmpty()) {
        tokens = std::max(smallestContextWindow, m_window->text().toInt());
        m_window->setText(QString::number(*tokens));
    }
    if (tokens != m_provider.contextWindow)
        emit changed(change([tokens](Provider &edited) { edited.contextWindow = tokens; }));
}

UserSetting ProviderForm::change(const std::function<void(Provider &)> &edit)
{
    const Provider before = m_provider;
    edit(m_provider);
    refresh();
    emit edited(m_provider);
    return UserSetting::provider(before, m_provider);
}

void ProviderForm::refresh()
{
    m_connection->setModel(m_provider.model);
    m_model->setModel({m_provider.name, m_provider.model}, {m_provider});
    m_smallModel->setModel({m_provider.name, m_provider.smallModel}, {m_provider});
}

} // namespace systole
