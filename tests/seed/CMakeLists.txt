if(FRAMEGATE_REFERENCE_APP)
  framegate_tests(seed switchyard_core base)
endif()
