#pragma once

#include "core/model/ModelClient.h"
#include "core/protocol/Event.h"
#include "core/store/SessionPlan.h"

namespace systole {

/// Which model a session talks to, at which provider and with what effort.
class SessionModel : public QObject
{
    Q_OBJECT

public:
    SessionModel(const SessionPlan &plan, ModelClient &client);

    /// With what its server has told so far.
    const ModelInfo &current() const { return m_model; }
    std::optional<ModelInfo> fallback() const;
    std::optional<Effort> effort() const { return m_effort; }
    ModelChanged state() const { return {m_model, m_effort, m_providers}; }

    /// Why nothing may be sent until the user has chosen a model; mostly empty.
    QString blockedReason() const;

    /// An empty id stands for the provider's own model.
    void choose(const ModelName &name);
    /// The argument of /model: a model, a provider, or a provider and a model.
    void chooseByWords(const QString &words);
    void setEffort(std::optional<Effort> effort);

    /// Asks the server about the model, so that the window can show it before the first prompt.
    void prefetchInfo();
    /// The loop has asked.
    void note(const ModelInfo &described);
    /// Takes over what the user has changed in the providers' settings.
    void applySettings(const Settings &settings);

signals:
    /// What the next request should go to.
    void chosen(const systole::ModelInfo &model);
    void changed();
    void warned(const QString &text);

private:
    std::optional<Provider> providerNamed(const QString &name) const;
    void update(const ModelInfo &described);

    ModelClient &m_client;
    QList<Provider> m_providers;
    FolderTrust::State m_trust;
    ModelInfo m_model;
    std::optional<Effort> m_effort;
    QString m_lostOrigin;
    QString m_lastWarning;
};

} // namespace systole
